// What the budget left out, as a reason for each file that is only partly analysed.
import type { Budget, Truncation } from '../ir/budget.ts';
import { limits } from '../ir/limits.ts';
import { append } from '../resolve/hierarchy.ts';
import type { FileReport, Work } from './result.ts';
import type { SourceText } from './source-text.ts';

function describe({ path, cause, offsets }: Truncation, text: SourceText): string {
  const start = [...offsets].reduce((first, offset) => Math.min(first, offset));
  const more = offsets.size > 1 ? ` and ${offsets.size - 1} more` : '';
  const { line } = text.region(path, { start, end: start });
  return `The function on line ${line}${more} passed the limit ${cause} (${limits[cause]}).`;
}

/** By path. */
export function truncationReasons(budget: Budget, text: SourceText): Map<string, FileReport['reason']> {
  const sentences = new Map<string, string[]>();
  for (const truncation of budget.truncations) append(sentences, truncation.path, describe(truncation, text));
  return new Map(
    [...sentences].map(([path, all]) => [
      path,
      { code: 'analysis_limit', message: `${all.join(' ')} Flaws there may be missed.` },
    ]),
  );
}

export function workOf(budget: Budget): Work {
  const truncations: Work['truncations'] = {};
  for (const { cause, offsets } of budget.truncations) truncations[cause] = (truncations[cause] ?? 0) + offsets.size;
  return { steps: { ...budget.steps }, truncations };
}
