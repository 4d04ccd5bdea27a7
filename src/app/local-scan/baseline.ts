// Reads an earlier report as what is already known.
import type { ParseError } from 'jsonc-parser';
import { messageOf } from '../../platform/errors.ts';
import { readText } from '../../platform/text.ts';
import type { Reference } from './known.ts';
import type { Target } from './targets.ts';

/** A folder has another name in each checkout, so the repos that share no name with a folder go by their order. */
function forTargets(references: Reference[], targets: Target[]): Reference[] {
  const unnamed = targets.map(({ name }) => name).filter((name) => !references.some(({ repo }) => repo === name));
  return references.flatMap((reference) => {
    const repo = targets.some(({ name }) => name === reference.repo) ? reference.repo : unnamed.shift();
    return repo === undefined ? [] : { ...reference, repo };
  });
}

/** Reads Assayer's JSON or SARIF. */
export async function readBaseline(path: string, targets: Target[]): Promise<Reference[]> {
  const { Baseline } = await import('./baseline-schema.ts');
  const advice = 'Write one with `assayer scan --format json --output FILE`.';
  let text = '';
  let content: unknown;
  try {
    text = await readText(path);
    content = JSON.parse(text);
  } catch (error) {
    // A JSON error quotes the file, which may be anything.
    const cause = error instanceof SyntaxError ? await whyNotJson(text) : messageOf(error);
    throw new Error(`Cannot read the baseline ${path}: ${cause}. ${advice}`);
  }
  const parsed = Baseline.safeParse(content);
  if (!parsed.success) throw new Error(`The baseline ${path} is not a JSON or SARIF report from Assayer. ${advice}`);
  return forTargets(parsed.data, targets);
}

async function whyNotJson(text: string): Promise<string> {
  if (text.trim() === '') return 'it is empty (a shell empties the file after `>` before the scan starts)';
  if (/^<{7} /m.test(text)) return 'it holds the marks of a merge conflict';
  const { parse } = await import('jsonc-parser');
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  return `it is not valid JSON, from line ${text.slice(0, errors[0]?.offset).split('\n').length}`;
}
