import { parse, TomlError } from 'smol-toml';
import { z } from 'zod';
import { codeOf, messageOf } from '../platform/errors.ts';
import { nearest } from '../platform/nearest.ts';
import { readText } from '../platform/text.ts';
import { Config } from './schema.ts';

/** Its message names the file, the key and the cause. */
export class ConfigError extends Error {}

/** The file's settings as written, without defaults; null when there is no file. */
export async function readConfigFile(path: string): Promise<Record<string, unknown> | null> {
  let text = '';
  try {
    text = (await readText(path)).replace(/\r\n?/g, '\n');
    return parse(text);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
    if (!(error instanceof TomlError)) throw new ConfigError(`${path}: ${messageOf(error)}`);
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

/** Checks settings and fills in the defaults. `path` is for messages. */
export function validateConfig(settings: unknown, path: string): Config {
  const result = Config.safeParse(settings);
  if (result.success) return result.data;
  const problems = result.error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => describeUnknownKey(issue.path, key))
      : `${z.core.toDotPath(issue.path)}: ${issue.message}`,
  );
  throw new ConfigError(problems.map((problem) => `${path}: ${problem}`).join('\n'));
}

/** The defaults when there is no file. */
export async function loadConfig(path: string): Promise<Config> {
  return validateConfig((await readConfigFile(path)) ?? {}, path);
}

function describeUnknownKey(table: PropertyKey[], key: string): string {
  // A known key under the wrong heading is a likelier slip than a misspelling.
  const section = keysAt([]).find((name) => keysAt([name]).includes(key));
  const meant = section ? [section, key] : [...table, nearest(key, keysAt(table)) ?? ''];
  return `${z.core.toDotPath([...table, key])}: unknown key; the nearest valid one is ${z.core.toDotPath(meant)}`;
}

function keysAt(path: PropertyKey[]): string[] {
  type Node = z.core.JSONSchema.JSONSchema | undefined;
  let node: Node = z.toJSONSchema(Config, { io: 'input', unrepresentable: 'any' });
  for (const step of path) {
    node = (
      typeof step === 'number' ? node?.items : (node?.properties?.[String(step)] ?? node?.additionalProperties)
    ) as Node;
  }
  return Object.keys(node?.properties ?? {});
}
