// Whether a regular expression that input reaches can take exponential time, as recheck's automaton decides it.
import { HOLE, isPattern } from '../ir/fold.ts';
import { limits } from '../ir/limits.ts';
import type { SinkSpec } from '../models/schema.ts';
import { textOf } from '../resolve/constants.ts';
import type { CallSite, Fn } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';

type Speed = 'slow' | 'fast' | 'undecided';

/** Python's and Java's spellings. A possessive repeat gives nothing back, so it is as quick as a single item. */
const asJavaScript = (pattern: string): string =>
  pattern
    .replace(/^\(\?[a-z]+\)/, '')
    .replace(/\\.|\[(?:\\.|[^\]\\])*\]?|\(\?P<|[+*?]\+/gs, (token) =>
      token === '\\A' ? '^' : /^\\z$/i.test(token) ? '$' : token === '(?P<' ? '(?<' : /^[+*?]/.test(token) ? '' : token,
    )
    .replaceAll(HOLE, 'x');

async function speedOf(pattern: string): Promise<Speed> {
  // The one build that starts no other program. It is large, and few scans need it.
  const { checkSync } = (await import('recheck/lib/browser.js')).default;
  const result = checkSync(pattern, '', {
    // Its own limits count steps, but for this backstop.
    timeout: 30_000,
    seedingTimeout: null,
    incubationTimeout: null,
    attackTimeout: null,
    maxIteration: 3,
  });
  if (result.status === 'unknown') return 'undecided';
  return result.complexity.type === 'exponential' ? 'slow' : 'fast';
}

interface Reaching {
  sink: { spec: SinkSpec; site: CallSite | undefined; fn: Fn };
}

/** Leaves out the flows to patterns that are shown to be quick. One that cannot be judged keeps low confidence. */
export async function withoutQuickPatterns<Flow extends Reaching>(
  { constants, program: { budget } }: Resolution,
  flows: Flow[],
): Promise<Flow[]> {
  const known = new Map<string, Speed>();
  const kept: Flow[] = [];
  for (const flow of flows) {
    const { spec, site, fn } = flow.sink;
    const speeds: Speed[] = spec.slow && site ? [] : ['slow'];
    for (const given of spec.slow && site ? constants.at(site, spec.slow.at) : []) {
      const source = asJavaScript(isPattern(given) ? given.pattern : textOf(given));
      const pattern = spec.slow?.whole ? `^(?:${source})$` : source;
      if (!known.has(pattern)) {
        budget.spend('checks', limits.stepsPerPattern);
        const cause = budget.exhausted('checks');
        if (cause) budget.cut(cause, fn);
        known.set(pattern, cause ? 'undecided' : await speedOf(pattern));
      }
      speeds.push(known.get(pattern) as Speed);
    }
    if (speeds.includes('slow')) kept.push(flow);
    else if (speeds.includes('undecided'))
      kept.push({ ...flow, sink: { ...flow.sink, spec: { ...spec, confidence: 'Low' } } });
  }
  return kept;
}
