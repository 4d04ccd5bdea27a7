// Which statuses, errors and replies turn a request away.
import type { CallSite } from '../../resolve/entities.ts';
import { isDenial, isFailure } from '../fields.ts';
import type { Frame } from './frame.ts';
import type { Refusal } from './outcomes.ts';
import { constant, has, Is, textIn, type Val } from './values.ts';

const MAX_MESSAGE_LENGTH = 120;
const REDIRECTS = /redirect/i;
const SENDS_STATUS = /status|error|abort|header|json|send|reply|respon|throw|code|exception|string|write|render|^$/i;
const LOGS = /^(?:debug|warn|warning|trace|(?:debug|info|warn|log)(?:f|ln|w))$/i;
const LOGGER = /^_?(?:log|logger|logging|console|tracer|metrics)$/i;

export const isLogging = (name: string, owner: string): boolean => LOGGER.test(owner) || LOGS.test(name);

export function literal(known: Val['known'] & {}): Val {
  const isText = typeof known === 'string' && known.length < MAX_MESSAGE_LENGTH;
  const says = known === 401 || known === 403 || (isText && (isDenial(known) || /^HTTP\S+ 40[13]/.test(known)));
  return says ? { ...constant(known), flags: Is.denial } : constant(known);
}

const partsOf = (val: Val): readonly Val[] => [val, ...(val.items ?? val.fields?.values() ?? [])];
export const denies = (val: Val): boolean => partsOf(val).some((part) => has(part, Is.denial));
const isErrorStatus = ({ known, name }: Val): boolean =>
  typeof known === 'number' ? known >= 400 && known <= 503 && known % 100 < 30 : name !== undefined && isFailure(name);

/** What a returned or thrown value says. A helper's error is no refusal yet, since its caller may carry on. */
export function refusalIn({ runner }: Frame, value: Val, isEntry: boolean): Refusal | undefined {
  if (!isEntry) return undefined;
  if (denies(value)) return 'denial';
  const isError = partsOf(value).some((part) => has(part, Is.error) || (part !== value && isErrorStatus(part)));
  return isError || (runner.inMiddleware && value.known === false) ? 'failure' : undefined;
}

/** What a library's call says, by its name and arguments. */
export function refusalBy({ kind }: CallSite, name: string, args: readonly Val[]): Refusal | undefined {
  if (isDenial(name) || args.some(denies)) return 'denial';
  if (REDIRECTS.test(name) || /^location:/i.test(textIn(args[0]) ?? '')) return 'detour';
  const isStatus = (kind === 'construct' || SENDS_STATUS.test(name)) && args.flatMap(partsOf).some(isErrorStatus);
  return isStatus || isFailure(name) ? 'failure' : undefined;
}
