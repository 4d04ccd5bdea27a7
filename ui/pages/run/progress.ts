import type { LoggedEvent, RunEvent } from '../../../src/contract/events.ts';

type Of<Kind extends RunEvent['kind']> = Extract<RunEvent, { kind: Kind }>;

export interface Progress {
  /** False while the run waits for its turn. */
  hasStarted: boolean;
  /** Each started repo's latest event. */
  repos: Map<string, Extract<RunEvent, { repo: string }>>;
  phase?: Of<'PentestPhase'>;
  tests?: Of<'PentestProgress'>;
  review?: Of<'ReviewProgress'>;
  proved: Of<'CandidateDecided'>[];
}

/** Reads a run's events.jsonl. A last line without its newline is still being written. */
export function progressOf(log: string): Progress {
  const progress: Progress = { hasStarted: false, repos: new Map(), proved: [] };
  for (const line of log.split('\n').slice(0, -1)) {
    const { event }: LoggedEvent = JSON.parse(line);
    if (event.kind !== 'Run') continue;
    const { data } = event;
    if (data.kind === 'RunStarted') progress.hasStarted = true;
    else if (data.kind === 'PentestPhase') progress.phase = data;
    else if (data.kind === 'ReviewProgress') progress.review = data;
    else if (data.kind === 'PentestProgress') progress.tests = data;
    else if (data.kind === 'CandidateDecided' && data.status === 'Confirmed') progress.proved.push(data);
    else if ('repo' in data) progress.repos.set(data.repo, data);
  }
  return progress;
}
