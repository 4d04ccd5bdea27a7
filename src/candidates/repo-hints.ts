// What a repo's files offer a proof: a harmless file to ask for, and the keys that its code signs tokens with.

import type { WitnessFile } from '../contract/surface.ts';
import { readRepoFile } from '../platform/repo-file.ts';
import { findRepoFiles } from './repo-files.ts';

const HARMLESS_FILES = ['package.json', 'go.mod', 'pom.xml', 'requirements.txt', 'composer.json', 'README.md'];
const CODE_FILE = /\.([cm]?[jt]s|py|java|kt|go|php|properties|ya?ml)$/;
const NAMED_KEY =
  /(?:secret|signing_?key|jwt_?key)\w*['"\]]{0,2}\s*(?::?=|:|\|\||\?\?|,)\s*(?:\[\]byte\()?['"]([^'"\s]{1,200})['"]/gi;
const SIGNING_CALL = /jwt\.(?:sign|encode|verify|decode)\([^\n]{1,200}?,\s*['"]([^'"\s]{1,200})['"]/gi;
const MAX_CODE_FILES = 3000;

export async function witnessFileOf(root: string): Promise<WitnessFile | undefined> {
  for (const name of HARMLESS_FILES) {
    // Letters and spaces come back the same however a reply escapes the file.
    const runs = (await readRepoFile(root, name))?.slice(0, 2000).match(/[\w .-]{12,80}/g) ?? [];
    const line = runs.map((run) => run.trim()).toSorted((a, b) => b.length - a.length)[0];
    if (line && line.length >= 12) return { name, line };
  }
  return undefined;
}

/** Texts that the code gives as a signing secret. They are only ever compared with a token, offline. */
export function signingKeysIn(code: string): string[] {
  return [...code.matchAll(NAMED_KEY), ...code.matchAll(SIGNING_CALL)].flatMap(([, key]) => key ?? []);
}

export async function signingKeysOf(root: string): Promise<string[]> {
  const keys: string[] = [];
  for (const path of (await findRepoFiles(root, CODE_FILE)).slice(0, MAX_CODE_FILES)) {
    keys.push(...signingKeysIn((await readRepoFile(root, path)) ?? ''));
  }
  return [...new Set(keys)];
}
