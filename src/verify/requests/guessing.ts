// Sends an endpoint one request after another until it accepts one, learning from each refusal.

import type { Purpose } from '../../contract/pentest.ts';
import type { Endpoint } from '../../contract/surface.ts';
import { isReadMethod } from '../../platform/route-names.ts';
import type { Session } from '../../target/session.ts';
import { type Reply, redirectOf } from '../../target/transport.ts';
import { isDenied, isHealthy } from '../attempts/health.ts';
import type { Trial } from '../attempts/trial.ts';
import type { Baseline } from './baseline.ts';
import { complaintsIn } from './complaints.ts';
import { noteLanding, notesOn } from './notebook.ts';
import { missedInputs, repaired, withoutOptional } from './repair.ts';
import { type Assignment, withValues } from './request.ts';
import { valueSourceFor } from './values.ts';

/** A validator that names one fault at a time takes a request for each. */
const MAX_REPAIRS = 8;
const MAX_BLIND_GUESSES = 3;

export interface Guessing {
  session(): Session;
  /** These values are not varied. */
  fixed: Assignment[];
  purpose: Purpose;
  /** The text for each input of which nothing is known. */
  filler?: string;
  firstVariant?: number;
}

const differs = (one: Endpoint, other: Endpoint): boolean =>
  JSON.stringify(one.inputs) !== JSON.stringify(other.inputs);

export function noteAnswer(trial: Trial, endpoint: Endpoint, reply: Reply): void {
  const notes = notesOn(trial.target, endpoint);
  const answer = { status: reply.status, isValid: isHealthy(reply), isDenied: isDenied(reply) };
  const next = answer.isValid && !isReadMethod(endpoint.method) && redirectOf(reply);
  if (next) noteLanding(trial.target, endpoint, next);
  if (!notes.answer || answer.isValid || notes.answer.isDenied) notes.answer = answer;
}

type Guess = Baseline & { variant: number };

/** The app saw none of the body, as when it is in an encoding that the app does not read. */
function missesBody({ reply, endpoint, sent }: Guess): boolean {
  const inBody = sent.filter(([{ location }]) => location === 'body').map(([{ name }]) => name);
  return reply.status === 415 || missedInputs(endpoint, complaintsIn(reply)).some(({ name }) => inBody.includes(name));
}

async function tryOnce(
  trial: Trial,
  endpoint: Endpoint,
  variant: number,
  how: Guessing,
): Promise<Guess & { isLast: boolean }> {
  const { session, fixed, purpose, filler } = how;
  const source = await valueSourceFor(trial, session(), endpoint, { filler, fixed });
  const values = (): Assignment[] => withValues(source(variant), ...fixed);
  const sent = values();
  const reply = await trial.call(session(), purpose, endpoint, sent);
  noteAnswer(trial, endpoint, reply);
  return { endpoint, session, values, reply, sent, variant, isLast: variant + 1 >= source.variants };
}

/** The first request that is accepted, or else the first that was sent. */
export async function guess(trial: Trial, start: Endpoint, how: Guessing): Promise<Guess> {
  const notes = notesOn(trial.target, start);
  const first = await tryOnce(trial, repaired(start, notes.complaints), how.firstVariant ?? 0, how);
  let last = first;
  let mayBeForm = !start.encoding;
  for (let repairs = 0, blind = 0; !isHealthy(last.reply); ) {
    const { endpoint, reply, variant } = last;
    if (isDenied(reply) || reply.status === 405) return first;
    // The refusal of a probe's values is its answer. Only a conflict over the others is worth another try.
    if (how.purpose === 'probe' && reply.status !== 409 && reply.status < 500) return last;
    const namesNoObject = reply.status === 404 || reply.status === 409;
    const complaints = reply.status === 404 ? [] : complaintsIn(reply);
    const mended = repaired(endpoint, complaints);
    const isMended = differs(mended, endpoint) && repairs < MAX_REPAIRS;
    const plainer = namesNoObject ? endpoint : withoutOptional(endpoint, complaints);
    const isUnsure = mayBeForm && endpoint.inputs.some(({ location }) => location === 'body');
    if (isUnsure && (missesBody(last) || (!isMended && (!namesNoObject || last.isLast)))) {
      // Source code often does not say how a body is encoded.
      mayBeForm = false;
      const asForm = await tryOnce(trial, { ...endpoint, encoding: 'form' }, variant, how);
      if (isHealthy(asForm.reply) || (missesBody(last) && !missesBody(asForm))) last = asForm;
    } else if (isMended) {
      repairs++;
      notes.complaints.push(...complaints);
      last = await tryOnce(trial, mended, variant, how);
    } else if (blind++ === MAX_BLIND_GUESSES) return first;
    else if (differs(plainer, endpoint)) last = await tryOnce(trial, plainer, variant, how);
    else if (last.isLast) return first;
    else last = await tryOnce(trial, endpoint, variant + 1, how);
  }
  return last;
}
