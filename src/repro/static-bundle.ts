// The layout of a static finding's bundle. Users keep bundles, so later releases must read what this one writes.
import { posix } from 'node:path';
import { z } from 'zod';
import type { Finding } from '../contract/finding.ts';
import { decodeText } from '../platform/text.ts';
import { fitsUstar, type TarEntry } from './ustar.ts';

export const CLAIM_FILE = 'finding.json';
export const SOURCE_FOLDER = 'source';
/** Where the flawed files lie once `source/` holds a later scan's. */
export const AS_FOUND_FOLDER = 'as-found';
export const MODELS_FOLDER = 'models';

/** What `assayer reproduce` exits with when the finding is gone. Not 1, which a crash of Node gives too. */
export const EXIT_GONE = 10;

/** The finding that analysing the bundled files must give. */
export const Claim = z.object({
  format: z.literal(1),
  id: z.string(),
  /**
   * The id that these files gave when they were bundled. It differs from `id` when the file had been renamed or the
   * sink held a secret. Null when they gave no such finding, whose absence then proves nothing.
   */
  scan_id: z.string().nullable(),
  /** The ids of the other findings in these files. */
  other_findings: z.array(z.string()),
  repo: z.string(),
  rule: z.string(),
  path: z.string(),
  line: z.number().int(),
  /** The paths under `source/`. */
  files: z.array(z.string()),
  /** Those in which a secret was replaced. */
  redacted: z.array(z.string()),
});
export type Claim = z.infer<typeof Claim>;

/** `files` lie under `source/`, `as-found/` and `models/`, and are already redacted. */
export function staticBundleEntries(claim: Claim, flowText: string, files: TarEntry[]): TarEntry[] {
  const restore: string[] = [];
  const stored = files.map((file, index) => {
    if (fitsUstar(file.path)) return file;
    const path = `long-paths/${index}`;
    const target = shellQuote(file.path);
    restore.push(`[ -e ${target} ] || { mkdir -p ${shellQuote(posix.dirname(file.path))} && cp ${path} ${target}; }\n`);
    return { ...file, path };
  });
  return [
    { path: 'repro.sh', bytes: Buffer.from(script(restore.join(''))), executable: true },
    { path: CLAIM_FILE, bytes: Buffer.from(`${JSON.stringify(claim, null, 2)}\n`) },
    { path: 'flow.txt', bytes: Buffer.from(flowText) },
    ...stored,
  ];
}

const MAX_QUOTED_CHARACTERS = 200;

/** The finding for a reader. Code is quoted from `files`, by repo path, so it is as redacted as they are. */
export function describeFlow(finding: Finding, files: Map<string, Uint8Array>): string {
  const lines = new Map([...files].map(([path, bytes]) => [path, decodeText(bytes).split('\n')]));
  return [
    `${finding.title} (${finding.severity}, CWE-${finding.cwe}) in ${finding.repo}`,
    finding.id,
    ...finding.routes.map(
      ({ method, path, parameter }) => `Route: ${method} ${path}${parameter ? ` (${parameter})` : ''}`,
    ),
    '',
    ...finding.flow.flatMap(({ kind, path, line }, index) => [
      `${index + 1}. ${kind} at ${path}:${line}`,
      `     ${lines.get(path)?.[line - 1]?.trim().slice(0, MAX_QUOTED_CHARACTERS) ?? ''}`,
    ]),
    '',
  ]
    .map((line) => `${line.replace(/\p{Cc}/gu, ' ')}\n`)
    .join('');
}

function script(restore: string): string {
  return `#!/usr/bin/env bash
# Shows the flow, then has Assayer analyse source/ again. None of that code is run.
# Exit 0: the finding reproduces. 1: it was checked and is gone. 2: it could not be checked.
# Set ASSAYER to the command's path if it is not on PATH.
cd "$(dirname "$0")" || exit 2
${restore}cat flow.txt
"\${ASSAYER:-assayer}" reproduce .
case $? in
  0) exit 0 ;;
  ${EXIT_GONE}) exit 1 ;;
  *) exit 2 ;;
esac
`;
}

function shellQuote(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}
