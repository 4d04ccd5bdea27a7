// Admits what a model suggests. It may have read planted instructions, so its words are treated as an attacker's.
import type { ParameterLocation } from '../../contract/finding.ts';
import type { SuggestedValue } from '../../contract/suggestion.ts';
import type { Endpoint, Input } from '../../contract/surface.ts';
import { isReadMethod, namesLogout, namesWrite, wordsOf } from '../../platform/route-names.ts';
import type { Check, Known } from '../attempts/check.ts';
import { lacksStrangers } from './binding.ts';
import { plainName } from './json.ts';
import { EMAIL, isProtected, PASSWORD, PRIVILEGE, USERNAME } from './protected-inputs.ts';
import { isForAdmins, isRead } from './routes.ts';
import { namesHost, takesUrl } from './values.ts';

/** One word, number or file name: nothing that a query, a shell or a path could read as syntax, and no host name. */
const PLAIN_VALUE = /^(\d+\.\d{1,2}|[\p{L}\p{N}_]+(-[\p{L}\p{N}_]+)*(\.(txt|pdf|json|xml|csv|html|png|jpe?g))?)$/u;
const MAX_VALUE_LENGTH = 100;
const PLAIN_NAME = /^[a-z]\w{0,40}([.-]\w{1,40}){0,3}$/i;
/** At such a sink a bare word is a program to run or a host to call. */
const RUNS_OR_FETCHES = new Set(['command_injection', 'code_injection', 'ssrf']);

/** Their proofs hold on any route. The others also rest on what a route is meant for, which only its code may tell. */
const SELF_EVIDENT = new Set([
  ...['sql_injection', 'nosql_injection', 'xpath_injection', 'ldap_injection', 'xss_reflected', 'path_traversal'],
  ...['open_redirect', 'command_injection', 'code_injection', 'template_injection', 'ssrf', 'xxe'],
]);

function namesAction(text: string): boolean {
  const words = wordsOf(text).join(' ');
  return namesWrite(words) || namesLogout(words);
}

/** The route's own input of that name, or else a new one, if it could do no harm. */
function inputFor(endpoint: Endpoint, name: string, location: ParameterLocation | null): Input | undefined {
  const known = endpoint.inputs.filter((input) => input.name === name);
  const place = location ?? (isReadMethod(endpoint.method) ? 'query' : 'body');
  const fits = place === 'query' || (!isReadMethod(endpoint.method) && (place === 'body' || place === 'form'));
  const mayAdd = fits && PLAIN_NAME.test(name) && !namesAction(name) && !PRIVILEGE.test(plainName(name));
  const input =
    known.find((each) => each.location === location) ??
    known[0] ??
    (mayAdd ? { name, location: place, examples: [] } : undefined);
  return input && !PASSWORD.test(plainName(name)) && !isProtected(endpoint, input) ? input : undefined;
}

function withInput(endpoint: Endpoint, input: Input): Endpoint {
  const isSame = ({ name, location }: Input): boolean => name === input.name && location === input.location;
  const { inputs } = endpoint;
  return {
    ...endpoint,
    inputs: inputs.some(isSame) ? inputs.map((each) => (isSame(each) ? input : each)) : [...inputs, input],
  };
}

/** The endpoint with the values that are harmless, and the names of those that are not. */
export function withSuggestedValues(
  endpoint: Endpoint,
  values: SuggestedValue[],
  tested: { cap: string; input: Input | null },
): { endpoint: Endpoint; refused: string[] } {
  const sinks = [...endpoint.flows, { cap: tested.cap, input: tested.input?.name ?? null }];
  const isRisky = (input: Input): boolean =>
    takesUrl(input) ||
    namesHost(input) ||
    // A real user's name beside our made-up password could lock that user out.
    (!isRead(endpoint) && [USERNAME, EMAIL].some((name) => name.test(plainName(input.name)))) ||
    sinks.some(
      (sink) => RUNS_OR_FETCHES.has(sink.cap) && `${input.name}.`.startsWith(sink.input ? `${sink.input}.` : ''),
    );
  const refused: string[] = [];
  let changed = endpoint;
  for (const { name, location, value } of values) {
    const input = inputFor(endpoint, name, location);
    const text = String(value);
    const isPlain = text.length <= MAX_VALUE_LENGTH && PLAIN_VALUE.test(text) && !namesAction(text);
    if (input && isPlain && !isRisky(input)) changed = withInput(changed, { ...input, suggested: value });
    else refused.push(name);
  }
  return { endpoint: changed, refused };
}

/** Puts a check where it did not propose itself, or says why its verdict there would mean nothing. */
export function bindSuggested(
  check: Check,
  endpoint: Endpoint,
  parameter: { name: string | null; location: ParameterLocation | null },
  { profile }: Pick<Known, 'profile'>,
): { endpoint: Endpoint; input: Input } | { skip: string } {
  // This one finds out for itself whose object it is.
  const judgesOwner = check.id === 'tenant_object_isolation' && isRead(endpoint) && !isForAdmins(endpoint);
  if (!SELF_EVIDENT.has(check.id) && !judgesOwner) {
    return { skip: `The check ${check.id} does not fit this route or profile, and a model's word cannot make it fit.` };
  }
  const obstacle = judgesOwner ? lacksStrangers(profile) : undefined;
  if (obstacle) return obstacle;
  const input = parameter.name === null ? undefined : inputFor(endpoint, parameter.name, parameter.location);
  return input ? { endpoint: withInput(endpoint, input), input } : { skip: 'It names no input that may be probed.' };
}
