// What a proof's control looked like. A retest whose control looks otherwise has reached another page.
import { createHash } from 'node:crypto';
import type { ControlOutline } from '../../contract/surface.ts';
import { jsonOf, type Reply } from '../../target/transport.ts';
import { ownWordsOf } from '../oracles/likeness.ts';
import { recordsOf } from '../requests/json.ts';

const MAX_WORDS = 400;
const LEAST_OVERLAP = 0.5;

/** Too short to give the word back, since a reply may hold secrets and the outline is stored. */
function digestOf(word: string): number {
  return createHash('sha256').update(word).digest().readUInt16BE();
}

/** Of JSON only the field names count, since the data changes. */
export function outlineOf(reply: Reply): ControlOutline {
  const json = jsonOf(reply);
  const words = typeof json === 'object' ? recordsOf(json).flatMap(Object.keys) : [...ownWordsOf(reply)];
  const digests = new Set(words.filter((word) => !/\d/.test(word)).map((word) => digestOf(word.toLowerCase())));
  return { status: reply.status, words: [...digests].sort((a, b) => a - b).slice(0, MAX_WORDS) };
}

export function resembles(proved: ControlOutline, now: ControlOutline): boolean {
  const shared = now.words.filter((word) => proved.words.includes(word)).length;
  const isSameKind = Math.floor(proved.status / 100) === Math.floor(now.status / 100);
  return isSameKind && 2 * shared >= LEAST_OVERLAP * (proved.words.length + now.words.length);
}
