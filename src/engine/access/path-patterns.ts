// Whether a pattern from the repo's code or configuration covers a route's path.

const MAX_LENGTH = 300;
const MAX_REPEATS = 3;

/** `*` is any one segment or a part of one, `**` any number of them, and `{name}` one. */
export function matchesAntPattern(pattern: string, path: string): boolean {
  const segments = path.split('/').filter(Boolean);
  let reached = new Set([0]);
  for (const part of pattern.split('/').filter(Boolean)) {
    const from = [...reached];
    if (from.length === 0) return false;
    const isRest = part === '**' || part.startsWith('{*');
    const next = isRest
      ? Array.from({ length: segments.length + 1 }, (_, at) => at).filter((at) => at >= Math.min(...from))
      : from.flatMap((at) => (at < segments.length && matchesSegment(part, segments[at] as string) ? at + 1 : []));
    reached = new Set(next);
  }
  return reached.has(segments.length);
}

function matchesSegment(part: string, segment: string): boolean {
  if (part.startsWith('{')) return true;
  const [start = '', ...rest] = part.split('*');
  return rest.length === 0 ? part === segment : segment.startsWith(start) && segment.endsWith(rest.at(-1) as string);
}

/** Undefined for a pattern that could be slow, or that JavaScript does not read. A parameter reads as `1`. */
export function matchesRegex(pattern: string, flags: string, path: string): boolean | undefined {
  const repeats = pattern.match(/[*+{]/g)?.length ?? 0;
  const choices = pattern.match(/\(|\?/g)?.length ?? 0;
  if (pattern.length > MAX_LENGTH || path.length > MAX_LENGTH || repeats > MAX_REPEATS) return undefined;
  if (choices > MAX_REPEATS * 4 || /\)[*+{]/.test(pattern)) return undefined;
  try {
    return new RegExp(pattern, flags.includes('i') ? 'i' : '').test(path.replace(/:\w+/g, '1'));
  } catch {
    return undefined;
  }
}
