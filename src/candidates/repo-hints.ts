// What a repo's files offer a proof: a harmless file to ask for, token keys, trusted URLs and folders that are listed.

import type { WitnessFile } from '../contract/surface.ts';
import { findRepoFiles, readRepoFile } from '../platform/repo-file.ts';

const HARMLESS_FILES = ['package.json', 'go.mod', 'pom.xml', 'requirements.txt', 'composer.json', 'README.md'];
const CODE_FILE = /\.([cm]?[jt]s|py|java|kt|go|php|properties|ya?ml)$/;
const SETTINGS_FILE = /^\.env(\.[\w.]+)?$|\.(env|properties|ini|toml|ya?ml)$/;
const SETTING = /^[ \t-]*(?:export +)?[\w.-]{0,60}(?:secret|key)[\w.-]{0,60} *[=:] *['"]?([^'"\s]{1,200})/gim;
const NAMED_KEY =
  /(?:secret|signing_?key|jwt_?key)\w*['"\]]{0,2}\s*(?::?=|:|\|\||\?\?|,)\s*(?:\[\]byte\()?['"]([^'"\s]{1,200})['"]/gi;
const SIGNING_CALL = /jwt\.(?:sign|encode|verify|decode)\([^\n]{1,200}?,\s*['"]([^'"\s]{1,200})['"]/gi;
const ALLOWED_URL = /(?:allow|white_?list|trusted)\w{0,30}\s*[:=][^;'"]{0,60}['"](https?:\/\/[\w./-]{1,200})['"]/gi;
const LISTING = /serveIndex|autoindex|FileServer|show_indexes|directory_?(?:listing|brows)|listFiles: true/i;
const MOUNT = /['"](\/[\w./-]{1,100})['"]/;
const KEY_FILE = /\.(pub|pem|key|crt)$/;
const MAX_PUBLIC_KEYS = 3;
const MAX_LISTED_FOLDERS = 10;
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

async function inCodeOf(root: string, find: (code: string) => string[], files = CODE_FILE): Promise<string[]> {
  const found: string[] = [];
  for (const path of (await findRepoFiles(root, files)).slice(0, MAX_CODE_FILES)) {
    found.push(...find((await readRepoFile(root, path)) ?? ''));
  }
  return [...new Set(found)];
}

export async function signingKeysOf(root: string): Promise<string[]> {
  const settings = (text: string): string[] => [...text.matchAll(SETTING)].flatMap(([, key]) => key ?? []);
  return [...(await inCodeOf(root, signingKeysIn)), ...(await inCodeOf(root, settings, SETTINGS_FILE))];
}

/** The first URL of each list that the code names as allowed or trusted. */
export async function allowedUrlsOf(root: string): Promise<string[]> {
  return (await inCodeOf(root, (code) => [...code.matchAll(ALLOWED_URL)].flatMap(([, url]) => url ?? []))).slice(0, 3);
}

/** The paths at which the code mounts a library's listing of a folder. No route of the repo's own shows those. */
export async function listedFoldersOf(root: string): Promise<string[]> {
  const mounts = (code: string): string[] =>
    LISTING.test(code) ? code.split('\n').flatMap((line) => (LISTING.test(line) && MOUNT.exec(line)?.[1]) || []) : [];
  return (await inCodeOf(root, mounts)).slice(0, MAX_LISTED_FOLDERS);
}

export async function publicKeysOf(root: string): Promise<string[]> {
  const texts = await Promise.all((await findRepoFiles(root, KEY_FILE)).map((path) => readRepoFile(root, path)));
  return texts
    .filter((text): text is string =>
      /^-----BEGIN (RSA )?PUBLIC KEY-----[^-]{1,2000}-----END [A-Z ]+-----\s*$/.test(text ?? ''),
    )
    .slice(0, MAX_PUBLIC_KEYS);
}
