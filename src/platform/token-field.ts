const MAX_DEPTH = 4;
/** The likeliest first. They read a dotted name in lower case, without `_` and `-`. */
const TOKEN_NAMES = [/(^|\.)access(\.?token)?$/, /(^|\.)(auth|bearer|api|session|id)?token$|(^|\.)(jwt|key)$/];

function textFields(value: unknown, above: string[]): string[] {
  if (typeof value === 'string') return value === '' ? [] : [above.join('.')];
  if (typeof value !== 'object' || value === null || above.length >= MAX_DEPTH) return [];
  return Object.entries(value).flatMap(([key, item]) => textFields(item, [...above, key]));
}

/** The dotted name of the field in a login's reply that is named like a bearer token. */
export function tokenFieldIn(reply: unknown): string | undefined {
  const fields = textFields(reply, [])
    .filter((name) => !/refresh|csrf|xsrf/i.test(name))
    .toSorted((a, b) => a.split('.').length - b.split('.').length);
  return TOKEN_NAMES.flatMap((names) =>
    fields.filter((name) => names.test(name.toLowerCase().replace(/[_-]/g, ''))),
  )[0];
}
