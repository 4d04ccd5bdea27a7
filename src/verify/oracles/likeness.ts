// Whether two replies say the same, once echoes of the request and what changes by itself are set aside.
import type { Reply } from '../../target/transport.ts';

const MAX_COMPARED_CHARS = 300_000;
const ESCAPE =
  /\\u([0-9a-f]{4})|\\x([0-9a-f]{2})|%([0-9a-f]{2})|&#x([0-9a-f]{1,4});|&#(\d{1,5});|&[a-z]{2,6};|\\[nrt]/gi;
const VOLATILE = /\d{4}-\d\d-\d\d[T ][\d:.]+Z?|\b\d\d?:\d\d(:\d\d)?\b|\b0x[0-9a-f]+|\b\d{10,}\b|[\w+=.-]{20,}/gi;

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, u, x, percent, entity, decimal) => {
    const hex = u ?? x ?? percent ?? entity;
    return hex || decimal ? String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number(decimal)) : ' ';
  });
}

export function wordsIn(text: string): string[] {
  const steady = unescaped(text.slice(0, MAX_COMPARED_CHARS)).replace(VOLATILE, (run) =>
    /\d/.test(run) ? ' volatile ' : run,
  );
  return steady.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

export interface Gist {
  status: number;
  words: Map<string, number>;
}

/** `sent` holds the texts whose echoes are dropped. */
export function gistOf(reply: Reply, sent: string[]): Gist {
  const spaced = (words: string[]): string => words.map((word) => ` ${word} `).join('');
  let text = spaced(wordsIn(`${reply.headers.location ?? ''} ${reply.text}`));
  const echoes = sent.map((value) => spaced(wordsIn(value))).filter(Boolean);
  for (const echo of echoes.sort((a, b) => b.length - a.length)) text = text.replaceAll(echo, '');
  const words = new Map<string, number>();
  for (const word of text.split(' ')) if (word) words.set(word, (words.get(word) ?? 0) + 1);
  return { status: reply.status, words };
}

/** How many words of `from` are not in `to`. */
function lacking(from: Gist, to: Gist): number {
  let count = 0;
  for (const [word, times] of from.words) count += Math.max(0, times - (to.words.get(word) ?? 0));
  return count;
}

/** A test for "the same as these two samples"; null when the samples differ too much for that to mean anything. */
export function likenessTo(first: Gist, second: Gist): ((gist: Gist) => boolean) | null {
  const noise = Math.max(lacking(first, second), lacking(second, first));
  const size = lacking(first, { status: 0, words: new Map() });
  if (first.status !== second.status || noise > 2 + size / 5) return null;
  return (gist) => gist.status === first.status && lacking(first, gist) <= noise && lacking(gist, first) <= noise;
}

/** The words of a reply that its request did not supply. */
export function ownWordsOf({ request, text }: Reply): Set<string> {
  const supplied = new Set(
    wordsIn([request.url, request.body ?? '', ...Object.entries(request.headers ?? {}).flat()].join(' ')),
  );
  return new Set(wordsIn(text).filter((word) => !supplied.has(word)));
}
