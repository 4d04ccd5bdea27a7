// Settings in TOML, with messages that name the file, the key and the cause.
import { parse, TomlError } from 'smol-toml';
import { z } from 'zod';
import { nearest } from './nearest.ts';

export class ConfigError extends Error {}

/** `path` is for messages. */
export function parseToml(saved: string, path: string): Record<string, unknown> {
  const text = saved.replace(/\r\n?/g, '\n');
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the parser's message quotes the line, which may hold a secret.
    const cause = error.message.split('\n')[0] + oddSpaceHint(text, error.line);
    throw new ConfigError(`${path}:${error.line}:${error.column}: ${cause}`);
  }
}

/** Text pasted from a web page often holds a space that parsers do not take for one, and that nobody can see. */
function oddSpaceHint(text: string, line: number): string {
  const holdsOne = /[\u00a0\u2000-\u200b\u202f\u3000]/.test(text.split('\n')[line - 1] ?? '');
  return holdsOne ? '. The line holds a no-break or other unusual space: type it again.' : '';
}

/** Checks settings and fills in the defaults. */
export function checkSettings<Schema extends z.ZodType>(
  schema: Schema,
  settings: unknown,
  path: string,
): z.output<Schema> {
  const result = schema.safeParse(settings);
  if (result.success) return result.data;
  const problems = result.error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => describeUnknownKey(schema, issue.path, key))
      : `${z.core.toDotPath(issue.path)}: ${issue.message}`,
  );
  throw new ConfigError(problems.map((problem) => `${path}: ${problem}`).join('\n'));
}

function describeUnknownKey(schema: z.ZodType, table: PropertyKey[], key: string): string {
  // A known key under the wrong heading is a likelier slip than a misspelling.
  const homes = [...keysAt(schema, []).map((section) => [section]), []];
  const home = homes.find((path) => keysAt(schema, path).includes(key));
  const meant = home ? [...home, key] : [...table, nearest(key, keysAt(schema, table)) ?? ''];
  const hint = home?.length === 0 ? ', which goes above the first [heading]' : '';
  return `${z.core.toDotPath([...table, key])}: unknown key; the nearest valid one is ${z.core.toDotPath(meant)}${hint}`;
}

function keysAt(schema: z.ZodType, path: PropertyKey[]): string[] {
  type Node = z.core.JSONSchema.JSONSchema | undefined;
  let node: Node = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  for (const step of path) {
    node = (
      typeof step === 'number' ? node?.items : (node?.properties?.[String(step)] ?? node?.additionalProperties)
    ) as Node;
  }
  return Object.keys(node?.properties ?? {});
}
