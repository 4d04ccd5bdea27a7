// Which inputs are worth a check's requests.
import { ANY_PARAMETER, type Endpoint, type Flow, type Input, WHOLE_BODY } from '../../contract/surface.ts';
import type { Known, Proposal } from '../attempts/check.ts';
import { plainName } from './json.ts';
import { EMAIL, isOwnUsername, isProtected, PASSWORD } from './protected-inputs.ts';
import { isAmbient } from './values.ts';

const NUMERIC_NAME = /^(page|limit|offset|size|count|quantity|qty|price|amount|total|rating|stars|year)$|ids?$/;
const WELL_KNOWN_NAME =
  /^(user|username|login|title|code|token|status|type|category|sort|order|currency|comment|description|note|address|q|search)$/;

const inBody = (location: Flow['location']): Flow['location'] => (location === 'form' ? 'body' : location);

/** Where a scan has a name of its own for what a check proves. */
const STATIC_NAMES: Record<string, string> = { broken_object_authorization: 'missing_owner_check' };

/** The static findings of one kind whose flows start at this input. */
export function findingsAt(endpoint: Endpoint, input: Input | undefined, cap: string): string[] {
  const flows = endpoint.flows.filter((flow) => flow.cap === cap || flow.cap === STATIC_NAMES[cap]);
  const reaches = (flow: Flow): boolean => {
    if (!input) return true;
    if (flow.input !== null) return `${input.name}.`.startsWith(`${flow.input}.`);
    // A flow of the whole body or query stands for each of its fields, unless the finding also names one.
    const narrowed = flows.some((other) => other.findingId === flow.findingId && other.input !== null);
    return !narrowed && inBody(flow.location) === inBody(input.location);
  };
  return [...new Set(flows.filter(reaches).map((flow) => flow.findingId))];
}

/** It can hold any text. */
export function isText(input: Input): boolean {
  return (input.type ?? 'string') === 'string' && !NUMERIC_NAME.test(plainName(input.name));
}

export function isStorable(input: Input): boolean {
  return isText(input) && input.location !== 'path' && input.location !== 'file' && !isAmbient(input);
}

/** Text whose name does not already say what it is for. */
export function isOpenEnded(input: Input): boolean {
  const name = plainName(input.name);
  return (
    isText(input) &&
    !isAmbient(input) &&
    !WELL_KNOWN_NAME.test(name) &&
    !EMAIL.test(name) &&
    !/date$|name$/.test(name.replace(/^(file|host)?name$/, ''))
  );
}

/** Every input with a static flow of this kind, and the others that `worthTrying` picks. */
export function proposeInputs(
  cap: string,
  worthTrying: (input: Input, endpoint: Endpoint) => boolean,
): (known: Known) => Proposal[] {
  const testable = (input: Input, endpoint: Endpoint): boolean =>
    endpoint.method !== 'DELETE' &&
    (input.location !== 'file' || cap === 'xss') &&
    input.name !== WHOLE_BODY &&
    input.name !== ANY_PARAMETER &&
    input.type !== 'boolean' &&
    input.format !== 'submit' &&
    !PASSWORD.test(plainName(input.name)) &&
    (!isProtected(endpoint, input) || isOwnUsername(endpoint, input));
  return ({ endpoints }) =>
    endpoints.flatMap((endpoint) =>
      endpoint.inputs
        .filter(
          (input) =>
            findingsAt(endpoint, input, cap).length > 0 || (testable(input, endpoint) && worthTrying(input, endpoint)),
        )
        .map((input) => ({ endpoint, input })),
    );
}
