// The form edits the stored JSON in place, so whatever it has no field for is saved back as it was.
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return value === undefined || value === null ? [] : [value].flat();
}

export function textOf(value: unknown): string {
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
}

/** A blank value removes the key, so that the profile's default applies. */
export function withField(fields: Fields, key: string, value: unknown): Fields {
  const { [key]: _removed, ...rest } = fields;
  const isBlank =
    value === undefined || value === '' || value === false || (Array.isArray(value) && value.length === 0);
  return isBlank ? rest : { ...fields, [key]: value };
}

export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

/** One `name=value` a line. */
export function pairsText(pairs: unknown): string {
  return Object.entries(fieldsOf(pairs))
    .map(([name, value]) => `${name}=${textOf(value)}`)
    .join('\n');
}

/** A value whose text is unchanged from `before` keeps its type, be it a number or a nested object. */
export function parsePairs(text: string, before: unknown): Fields {
  const pairs = linesOf(text).map((line): [string, unknown] => {
    const [, name, value] = /^([^=]+?)\s*=\s*(.*)$/.exec(line) ?? [];
    if (name === undefined || value === undefined) throw new Error('Write each line as name=value.');
    const earlier = fieldsOf(before)[name];
    return [name, earlier !== undefined && textOf(earlier) === value ? earlier : value];
  });
  return Object.fromEntries(pairs);
}

/** One `fill SELECTOR => VALUE` or `click SELECTOR` a line. */
export function stepsText(steps: unknown): string {
  return listOf(steps)
    .map(fieldsOf)
    .map((step) =>
      'fill' in step ? `fill ${textOf(step.fill)} => ${textOf(step.value)}` : `click ${textOf(step.click)}`,
    )
    .join('\n');
}

export function parseSteps(text: string): Fields[] {
  return linesOf(text).map((line) => {
    const [, fill, value, click] = /^(?:fill\s+(.+?)\s*=>\s*(.*)|click\s+(.+))$/.exec(line) ?? [];
    if (click !== undefined) return { click };
    if (fill === undefined) throw new Error('Write each line as “fill SELECTOR => VALUE” or “click SELECTOR”.');
    return { fill, value };
  });
}

export function parseFields(text: string): Fields {
  const value: unknown = JSON.parse(text.trim() || '{}');
  if (!isFields(value)) throw new Error('The profile is a JSON object.');
  return value;
}
