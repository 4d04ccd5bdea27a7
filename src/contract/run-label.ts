import type { Run } from './run.ts';

/** What a run is called in a title. */
export function runLabel({ kind, purpose }: Pick<Run, 'kind' | 'purpose'>): string {
  return purpose === 'Readiness' ? 'Readiness check' : (purpose ?? kind);
}
