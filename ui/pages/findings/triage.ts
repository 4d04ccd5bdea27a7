import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import type { FindingBrief, TriageState } from '../../../src/contract/finding.ts';
import { post } from '../../api/client.ts';
import { refresh } from '../../api/queries.ts';
import { toast } from '../../components/toast.tsx';
import { createStore } from '../../lib/store.ts';
import { count, TRIAGE_NAMES } from '../../lib/words.ts';
import { amendBriefs, BRIEFS_KEY } from './briefs.ts';
import { closes } from './filters.ts';

export const TRIAGE_ACTIONS: { state: TriageState; key: string; name: string }[] = (
  [
    ['Triaged', 't'],
    ['FalsePositive', 'f'],
    ['AcceptedRisk', 'a'],
    ['Fixed', 'd'],
    ['Open', 'u'],
  ] as const
).map(([state, key]) => ({ state, key, name: TRIAGE_NAMES[state] }));

/** Within the API's limit on ids and on bytes. */
const BATCH = 5000;

type Subject = Pick<FindingBrief, 'id' | 'triage_state'>;

export interface TriageOrder {
  findings: Subject[];
  state: TriageState;
  note?: string;
}

/** The findings whose reason is being asked for. */
export const awaitingReason = createStore<string[] | null>(null);

export async function saveReason(ids: string[], note: string): Promise<void> {
  for (let start = 0; start < ids.length; start += BATCH)
    await post('/findings/triage', { ids: ids.slice(start, start + BATCH), note });
}

async function send({ findings, state, note }: TriageOrder): Promise<void> {
  for (let start = 0; start < findings.length; start += BATCH) {
    const ids = new Set(findings.slice(start, start + BATCH).map(({ id }) => id));
    await post('/findings/triage', { ids: [...ids], triage_state: state, note });
    amendBriefs((row) =>
      ids.has(row.id) ? { ...row, triage_state: state, status: closes(state) ? 'Closed' : row.status } : row,
    );
  }
}

async function undo({ findings }: TriageOrder): Promise<void> {
  try {
    for (const [state, own] of Map.groupBy(findings, (finding) => finding.triage_state))
      await send({ findings: own, state });
    toast('The triage is undone.');
  } catch (error) {
    toast(`The triage was not undone. ${(error as Error).message}`);
  }
  void refresh();
}

export function useTriage(): UseMutationResult<void, Error, TriageOrder> {
  return useMutation({
    mutationFn: send,
    onSuccess(_reply, order) {
      toast(
        `${count(order.findings.length, 'finding')} marked “${TRIAGE_NAMES[order.state]}”.`,
        () => undo(order),
        order.note ? undefined : () => awaitingReason.set(order.findings.map(({ id }) => id)),
      );
      // Only the daemon knows which status a reopened finding returns to.
      const reopens = !closes(order.state) && order.findings.some(({ triage_state }) => closes(triage_state));
      void refresh((path) => reopens || (path !== BRIEFS_KEY && !path.endsWith('/source')));
    },
    onError: (error) => toast(`The triage was not saved in full. ${error.message}`),
  });
}
