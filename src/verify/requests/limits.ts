// Values that keep to what a schema, a form or a validator says of an input.
import { randomInt } from 'node:crypto';
import type { Input, Json } from '../../contract/surface.ts';
import { newMarker } from '../probes/marker.ts';

/** An app's pattern may be slow on long text, so it is tried only on text up to this length. */
const MAX_TESTED_LENGTH = 24;
const MAX_MADE_LENGTH = 2000;

const drawn = (alphabet: string, length: number): string =>
  Array.from({ length }, () => alphabet[randomInt(alphabet.length)]).join('');
const letters = (length: number): string =>
  `as${drawn('bcdfghjkmnpqrstvwxz', length)}`.slice(length < 6 ? -length : 0).slice(0, length);

const SPELLINGS: ((length: number) => string)[] = [
  (length) => (length < 12 ? letters(length) : newMarker().padEnd(length, 'a')),
  letters,
  (length) => letters(length).replace(/^./, (first) => first.toUpperCase()),
  (length) => letters(length).toUpperCase(),
  (length) => drawn('123456789', length),
  (length) => `#${drawn('123456789', length - 1)}`,
  (length) => `+${drawn('123456789', length - 1)}`,
];

function matches(pattern: string, text: string): boolean {
  try {
    return text.length > MAX_TESTED_LENGTH || new RegExp(pattern, /\\p\{/.test(pattern) ? 'u' : '').test(text);
  } catch {
    // Another language's syntax says nothing that we can use.
    return true;
  }
}

export function isNumeric({ type }: Input): boolean {
  return type === 'integer' || type === 'number';
}

export function keepsLimits(input: Input, value: Json): boolean {
  const { minLength = 0, maxLength = Infinity, minimum = -Infinity, maximum = Infinity, pattern } = input.limits ?? {};
  if (isNumeric(input)) return value !== '' && Number(value) >= minimum && Number(value) <= maximum;
  if (typeof value !== 'string') return true;
  return value.length >= minLength && value.length <= maxLength && (pattern === undefined || matches(pattern, value));
}

/** Makes a new value within the input's limits each time; undefined if no plain one keeps them. */
export function makerWithin(input: Input): (() => Json) | undefined {
  const { minLength = 1, maxLength = MAX_MADE_LENGTH, minimum = -Infinity, maximum = Infinity } = input.limits ?? {};
  if (isNumeric(input)) return () => Math.min(Math.max(1, minimum), maximum);
  const usual = Math.min(Math.max(12, minLength), maxLength, MAX_MADE_LENGTH);
  for (const length of [usual, ...Array.from({ length: 16 }, (_, index) => 16 - index)]) {
    const spell = SPELLINGS.find((each) => length > 0 && keepsLimits(input, each(length)));
    if (spell) return () => spell(length);
  }
  return undefined;
}

/** The run made this text just now, so no earlier record holds it. */
export function isFreshText(value: Json): value is string {
  return typeof value === 'string' && /^as([0-9a-f]{10}|[b-z]{8})/i.test(value);
}
