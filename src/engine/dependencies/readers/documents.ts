// Parses a file into a checked shape, or says where it is damaged.
import { type ParseError, parse as parseLeniently } from 'jsonc-parser';
import { parse as parseTomlText, TomlError } from 'smol-toml';
import { z } from 'zod';
import { Unreadable } from '../../report/part.ts';

export const listOf = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z
    .array(item)
    .nullish()
    .transform((list) => list ?? []);

/** PHP, and old npm, write an empty map as an empty list. */
export const mapOf = <Item extends z.ZodType>(item: Item): z.ZodType<Record<string, z.output<Item>>> =>
  z.preprocess(
    (map) => (map == null || (Array.isArray(map) && map.length === 0) ? {} : map),
    z.record(z.string(), item),
  );

export const Ranges = mapOf(z.string());

export function checked<Shape extends z.ZodType>(shape: Shape, content: unknown): z.output<Shape> {
  const result = shape.safeParse(content);
  if (result.success) return result.data;
  throw new Unreadable(
    `its ${result.error.issues[0]?.path.length ? `"${String(result.error.issues[0].path[0])}"` : 'content'} is not as its tool writes it`,
  );
}

export function readJson<Shape extends z.ZodType>(shape: Shape, text: string): z.output<Shape> {
  try {
    return checked(shape, JSON.parse(text));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const errors: ParseError[] = [];
    parseLeniently(text, errors, { disallowComments: true });
    throw new Unreadable(`it is not valid JSON, from line ${text.slice(0, errors[0]?.offset).split('\n').length}`);
  }
}

export function readToml<Shape extends z.ZodType>(shape: Shape, text: string): z.output<Shape> {
  try {
    return checked(shape, parseTomlText(text));
  } catch (error) {
    throw error instanceof TomlError ? new Unreadable(`it is not valid TOML, from line ${error.line}`) : error;
  }
}

/** Reads a file that the one in hand depends on, and names it if it is the one at fault. */
export function beside<Value>(path: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof Unreadable ? new Unreadable(`it needs ${path}, and ${error.message}`) : error;
  }
}

/** The parsers keep no positions. This gives the lines on which `pattern` captures a text, in the order asked for. */
export function lineFinder(text: string, pattern: RegExp): (captured: string) => number {
  const everywhere = new RegExp(pattern, 'g');
  const lines = new Map<string, number[]>();
  for (const [index, line] of text.split('\n').entries()) {
    for (const [, captured = ''] of line.matchAll(everywhere)) {
      if (!lines.get(captured)?.push(index + 1)) lines.set(captured, [index + 1]);
    }
  }
  for (const list of lines.values()) list.reverse();
  return (captured) => {
    const list = lines.get(captured) ?? [];
    return (list.length > 1 ? list.pop() : list[0]) ?? 1;
  };
}
