// Changes an endpoint's inputs as the app's complaints ask.
import { CHOICE, type Endpoint, type Input, UNIQUE } from '../../contract/surface.ts';
import { isReadMethod } from '../../platform/route-names.ts';
import type { Complaint } from './complaints.ts';
import { plainName } from './json.ts';

const MISSING = /required|missing|blank|empty|not present|not be null|received undefined/i;
const UNWANTED =
  /not allowed(?! to be)|should not exist|unknown field|extra (inputs|fields)|unrecogni[sz]ed|forbidden/i;
const CHOICES =
  /(?:one of(?: the following values)?|should be(?= ['"])|expected(?= ['"])|permitted|choices are):? ?\[?([^\]]{1,300}?)(?:\]|, received|\.?$)/i;
const AT_LEAST =
  /(?:at least|min(?:imum)?(?: length)?|(?:greater|more|longer) than(?: or equal to)?|not (?:be|have) (?:less|fewer|shorter) than|between|>=?) ?(\d{1,6})/i;
const AT_MOST =
  /(?:at most|max(?:imum)?(?: length)?|(?<!not (?:be|have) )(?:less|shorter) than or equal to|(?:no|not be|not have) (?:more|greater|longer) than|between \d+ and|<=) ?(\d{1,9})/i;

/** The first that fits says what kind of value is wanted. */
const KINDS: [RegExp, Partial<Input>][] = [
  [/already|taken|unique|duplicate/i, { format: UNIQUE }],
  [/\be-?mail\b/i, { format: 'email' }],
  [/\b(uuid|guid)/i, { format: 'uuid' }],
  [/\b(object|mongo) ?(db )?id\b/i, { format: 'object-id' }],
  [/\bur[il]\b/i, { format: 'url' }],
  [/date.?time|iso ?8601|time\.Time/i, { format: 'date-time' }],
  [/\bdate\b/i, { format: 'date' }],
  [/\bbool(ean)?\b/i, { type: 'boolean' }],
  [/\b(u?int(eger|\d+)?|long|whole number)\b/i, { type: 'integer' }],
  [/(?<!one |and |phone )\b(number|numeric|float\d*|decimal|double)\b/i, { type: 'number' }],
  [/\b(object|dict(ionary)?|mapping)\b/i, { type: 'object' }],
  [/\bstring\b/i, { type: 'string' }],
];

function changesFor(input: Input, complaint: string): Partial<Input> {
  const listed = CHOICES.exec(complaint)?.[1]?.split(/\s*(?:,|\||\bor\b)\s*/) ?? [];
  const choices = listed.map((choice) => choice.replace(/['"`]/g, '').trim()).filter(Boolean);
  if (choices.length > 0) return { format: CHOICE, examples: choices };
  // What was sent is often named after what was expected, and the field before it.
  const says = complaint
    .replace(/\b(received|got|given|unable to parse)\b.*/i, '')
    .replace(/^The .*? (field )?(?=must|is)/, '');
  const kind = KINDS.find(([words]) => words.test(says))?.[1];
  const [least, most] = [AT_LEAST, AT_MOST]
    .map((bound) => bound.exec(says)?.[1])
    .map((n) => (n ? Number(n) : undefined));
  if (least === undefined && most === undefined) return kind ?? {};
  const isLength = /charact|length|size|long|short/i.test(says);
  const above = /(greater|more) than \d|> ?\d/i.test(says) ? 1 : 0;
  const bounds = isLength
    ? { minLength: least, maxLength: most }
    : { minimum: least === undefined ? undefined : least + above, maximum: most };
  const given = Object.entries(bounds).filter(([, bound]) => bound !== undefined);
  return { type: isLength ? 'string' : 'number', limits: { ...input.limits, ...Object.fromEntries(given) } };
}

function inputMeant(inputs: Input[], { name }: Complaint): Input | undefined {
  const plain = (dotted: string): string => `.${dotted.toLowerCase().replace(/[_-]/g, '')}`;
  return (
    inputs.find((input) => plain(input.name) === plain(name)) ??
    inputs.find((input) => plain(input.name).endsWith(plain(name))) ??
    inputs.find((input) => input.name === `${name}.0`)
  );
}

function answering(endpoint: Endpoint, complaint: Complaint): Input[] {
  const { inputs, method, encoding } = endpoint;
  const { name, says } = complaint;
  const known = inputMeant(inputs, complaint);
  const others = inputs.filter((input) => input !== known);
  if (UNWANTED.test(says)) return known?.location === 'path' ? inputs : others;
  if (!known && inputs.some((input) => input.name.startsWith(`${name}.`))) return inputs;
  const usual = isReadMethod(method) ? 'query' : encoding === 'form' || encoding === 'multipart' ? 'form' : 'body';
  const location = complaint.location === 'body' ? usual : (complaint.location ?? usual);
  if (!known && (location === 'path' || /^(authorization|cookie|host)$|csrf|xsrf/.test(plainName(name)))) return inputs;
  const input: Input = known ?? { name, location, examples: [] };
  const wantsList = /\b(array|list)\b|type \[\]/i.test(says.replace(/received.*/i, '')) && !input.name.endsWith('.0');
  const changed: Input = {
    ...input,
    ...(MISSING.test(says) && { required: true }),
    ...(wantsList && input.location === 'body' ? { name: `${input.name}.0` } : changesFor(input, says)),
  };
  // A field that turns out to hold others is no value of its own.
  const kept = (each: Input): boolean => !changed.name.startsWith(`${each.name}.`);
  return known ? inputs.map((each) => (each === known ? changed : each)) : [...inputs.filter(kept), changed];
}

export function repaired(endpoint: Endpoint, complaints: Complaint[]): Endpoint {
  const changed = { ...endpoint };
  for (const complaint of complaints) changed.inputs = answering(changed, complaint);
  return changed;
}

/** The endpoint without the inputs that are declared optional and that the app finds fault with, or all of those. */
export function withoutOptional(endpoint: Endpoint, complaints: Complaint[]): Endpoint {
  const faulted = complaints.map((complaint) => inputMeant(endpoint.inputs, complaint));
  const optional = endpoint.inputs.filter(({ required }) => required === false);
  const dropped = optional.some((input) => faulted.includes(input)) ? faulted : optional;
  return {
    ...endpoint,
    inputs: endpoint.inputs.filter((input) => !(optional.includes(input) && dropped.includes(input))),
  };
}

/** The inputs that the app says were not given. */
export function missedInputs({ inputs }: Endpoint, complaints: Complaint[]): Input[] {
  return complaints.flatMap((complaint) => (MISSING.test(complaint.says) && inputMeant(inputs, complaint)) || []);
}
