// What a repo's files offer a proof: a harmless file to ask for, token keys, and URLs that the code trusts.

import type { WitnessFile } from '../contract/surface.ts';
import { readRepoFile } from '../platform/repo-file.ts';
import { findRepoFiles } from './repo-files.ts';

const HARMLESS_FILES = ['package.json', 'go.mod', 'pom.xml', 'requirements.txt', 'composer.json', 'README.md'];
const CODE_FILE = /\.([cm]?[jt]s|py|java|kt|go|php|properties|ya?ml)$/;
const NAMED_KEY =
  /(?:secret|signing_?key|jwt_?key)\w*['"\]]{0,2}\s*(?::?=|:|\|\||\?\?|,)\s*(?:\[\]byte\()?['"]([^'"\s]{1,200})['"]/gi;
const SIGNING_CALL = /jwt\.(?:sign|encode|verify|decode)\([^\n]{1,200}?,\s*['"]([^'"\s]{1,200})['"]/gi;
const ALLOWED_URL = /(?:allow|white_?list|trusted)\w{0,30}\s*[:=][^;'"]{0,60}['"](https?:\/\/[\w./-]{1,200})['"]/gi;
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

async function inCodeOf(root: string, find: (code: string) => string[]): Promise<string[]> {
  const found: string[] = [];
  for (const path of (await findRepoFiles(root, CODE_FILE)).slice(0, MAX_CODE_FILES)) {
    found.push(...find((await readRepoFile(root, path)) ?? ''));
  }
  return [...new Set(found)];
}

export function signingKeysOf(root: string): Promise<string[]> {
  return inCodeOf(root, signingKeysIn);
}

/** The first URL of each list that the code names as allowed or trusted. */
export async function allowedUrlsOf(root: string): Promise<string[]> {
  return (await inCodeOf(root, (code) => [...code.matchAll(ALLOWED_URL)].flatMap(([, url]) => url ?? []))).slice(0, 3);
}
