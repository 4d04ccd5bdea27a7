// Findings that are already known, from an earlier report or an earlier commit.
import type { ParseError } from 'jsonc-parser';
import { messageOf } from '../../platform/errors.ts';
import { readText } from '../../platform/text.ts';

export interface KnownFinding {
  id: string;
  rename_key?: string;
}

/** Reads Assayer's JSON or SARIF. */
export async function readBaseline(path: string): Promise<KnownFinding[]> {
  const { z } = await import('zod');
  const known = z.object({ id: z.string(), rename_key: z.string().optional() });
  const sarifResult = z
    .object({ partialFingerprints: z.object({ 'assayer/v1': z.string() }), properties: known.partial().optional() })
    .transform((result) => ({ ...result.properties, id: result.partialFingerprints['assayer/v1'] }));
  const report = z.union([
    z.object({ findings: z.array(known) }).transform(({ findings }) => findings),
    z
      .object({ runs: z.array(z.object({ results: z.array(sarifResult) })) })
      .transform(({ runs }) => runs.flatMap((run) => run.results)),
  ]);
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
  const parsed = report.safeParse(content);
  if (!parsed.success) throw new Error(`The baseline ${path} is not a JSON or SARIF report from Assayer. ${advice}`);
  return parsed.data;
}

async function whyNotJson(text: string): Promise<string> {
  if (text.trim() === '') return 'it is empty (a shell empties the file after `>` before the scan starts)';
  if (/^<{7} /m.test(text)) return 'it holds the marks of a merge conflict';
  const { parse } = await import('jsonc-parser');
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  return `it is not valid JSON, from line ${text.slice(0, errors[0]?.offset).split('\n').length}`;
}

/** A finding that moved with its file is still known; a copy of it in a second file is new. */
export function withoutKnown<Finding extends Required<KnownFinding>>(
  findings: Finding[],
  known: KnownFinding[],
): Finding[] {
  const knownIds = new Set(known.map(({ id }) => id));
  const currentIds = new Set(findings.map(({ id }) => id));
  const vanished = new Map<string | undefined, number>();
  for (const { id, rename_key } of known) {
    if (!currentIds.has(id)) vanished.set(rename_key, (vanished.get(rename_key) ?? 0) + 1);
  }
  return findings.filter(({ id, rename_key }) => {
    if (knownIds.has(id)) return false;
    const candidates = vanished.get(rename_key) ?? 0;
    vanished.set(rename_key, candidates - 1);
    return candidates <= 0;
  });
}
