// What a refusal says of the fields of a request, in the shapes and words that validators use.
import type { Input } from '../../contract/surface.ts';
import { jsonOf, type Reply } from '../../target/transport.ts';

export interface Complaint {
  /** Dotted, as inputs are named. */
  name: string;
  location?: Input['location'];
  says: string;
}

const MAX_TEXT = 8000;
const MAX_COMPLAINTS = 30;
const MAX_DEPTH = 6;
const FIELD_KEYS = ['loc', 'path', 'param', 'field', 'property', 'instancePath', 'propertyPath', 'pointer'];
const MESSAGE_KEYS = ['msg', 'message', 'defaultMessage', 'detail', 'title', 'constraints', 'error'];
/** Keys that hold complaints, or stand beside them, and name no field. */
const ENVELOPE =
  /^(errors?|messages?|msg|details?|issues|data|validation|violations|fieldErrors|formErrors|fields|_errors|non_?field_?errors|_schema|errorDescription|description|reason)$/i;
const BESIDE = /^(stack|trace|code|status|statusCode|timestamp|instance)$/i;
const PLACES: Record<string, Input['location']> = {
  body: 'body',
  json: 'body',
  form: 'form',
  query: 'query',
  querystring: 'query',
  header: 'header',
  headers: 'header',
  path: 'path',
  params: 'path',
};
const NO_FIELD =
  /^(field|parameter|property|value|it|this|that|request|input|payload|authentication|authorization|login)$/i;
const SOUNDS_LIKE_A_RULE =
  /required|missing|blank|empty|must|should|invalid|valid |expected|unknown|not (a|allowed)|too |at (least|most)|already|taken|than|between/i;

const NAME = String.raw`(?<name>[A-Za-z_][\w.\-/[\]]{0,60})`;
const Q = '[\'"`]';
const SENTENCES = [
  // Go's validator and JSON decoder.
  String.raw`validation for '${NAME}' failed on the (?<says>'\w+') tag`,
  String.raw`into Go struct field \w*\.${NAME} (?<says>of type \S+)`,
  // Ajv, as Fastify words it.
  String.raw`(?<within>\w+(?:/\w+){0,6})? ?(?:must|should) have (?<says>required) property '${NAME}'`,
  // Spring.
  `Required (?:request )?(?<within>header|parameter|part) '${NAME}' (?<says>[^.]{0,80}not present)`,
  `(?<says>missing|required) (?:required )?(?:property|field|parameter|argument|key)s?:? ${Q}${NAME}`,
  String.raw`(?:The |property |Field |^|[\s:,;>])${Q}?${NAME}${Q}?(?: field)? (?<says>(?:(?:is|are) (?:a )?(?:required|missing|invalid|not|too|already)|must|should|length must|cannot be|can't be|has already|already)(?:\[[^\]]{0,300}\]|, (?!["']?[\w.]+["']? (?:is|must|should))|[^,;<\n]){0,200})`,
].map((source) => new RegExp(source, 'gi'));

type Node = Record<string, unknown>;

const isNode = (value: unknown): value is Node => typeof value === 'object' && value !== null;

function complaintAt(steps: unknown[], says: string): Complaint[] {
  const keys = steps.flatMap((step) => String(step).split(/[./[\]]+/)).filter((key) => key !== '' && key !== '#');
  const [first = ''] = keys;
  const location = Object.hasOwn(PLACES, first) && keys.length > 1 ? PLACES[first] : undefined;
  const name = keys
    .slice(location ? 1 : 0)
    .map((key) => (/^\d+$/.test(key) ? '0' : key))
    .join('.');
  return /^[\w.-]{1,80}$/.test(name) && !NO_FIELD.test(name) ? [{ name, location, says }] : [];
}

function inSentences(text: string): Complaint[] {
  for (const sentence of SENTENCES) {
    const found = [...text.matchAll(sentence)].flatMap(({ groups: { within = '', name = '', says = '' } = {} }) =>
      complaintAt([{ parameter: 'query', part: 'form' }[within] ?? within, name], says),
    );
    if (found.length > 0) return found;
  }
  return [];
}

/** `steps` are the keys above the value that may name a field. */
function inJson(value: unknown, steps: unknown[], depth: number): Complaint[] {
  if (typeof value === 'string') {
    const named = steps.length > 0 && SOUNDS_LIKE_A_RULE.test(value) ? complaintAt(steps, value) : [];
    return named.length > 0 ? named : inSentences(value.slice(0, MAX_TEXT));
  }
  if (!isNode(value) || depth > MAX_DEPTH) return [];
  if (Array.isArray(value)) {
    const rows = value.slice(0, MAX_COMPLAINTS);
    return rows.flatMap((item) => inJson(item, steps, depth + 1));
  }
  const field = depth > 0 ? FIELD_KEYS.map((key) => value[key]).find((one) => one !== undefined) : undefined;
  const message = MESSAGE_KEYS.map((key) => value[key]).find(Boolean);
  if (field !== undefined && message !== undefined) {
    const says = typeof message === 'string' ? message : JSON.stringify(message);
    const place = typeof value.location === 'string' ? [value.location] : [];
    const inner = /required property '([\w-]+)'/.exec(says)?.slice(1) ?? [];
    const steps = [...place, field, ...inner].flat();
    // pydantic names no field when the whole body is at fault.
    return String(field) === 'body' && Array.isArray(field) ? [] : complaintAt(steps, says);
  }
  return Object.entries(value).flatMap(([key, item]) => {
    if (typeof item === 'string' && steps.length === 0 && BESIDE.test(key)) return [];
    const isField = !ENVELOPE.test(key) || (Array.isArray(item) && /^(description|reason)$/.test(key));
    return inJson(
      item,
      isField || (steps.length > 0 && /^(message|description)$/.test(key) && Array.isArray(item))
        ? [...steps, key]
        : steps,
      depth + 1,
    );
  });
}

export function complaintsIn(reply: Reply): Complaint[] {
  const json = jsonOf(reply);
  const found = json === undefined ? inSentences(reply.text.slice(0, MAX_TEXT)) : inJson(json, [], 0);
  return found.slice(0, MAX_COMPLAINTS);
}
