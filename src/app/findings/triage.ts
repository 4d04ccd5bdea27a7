import { ServiceError } from '../../contract/errors.ts';
import type { Triage } from '../../contract/triage.ts';
import type { App } from '../app.ts';
import { changeFindings } from './changes.ts';

/** Triages all of the findings or none, and gives their number. */
export async function triageFindings(app: App, ids: string[], { triage_state, note }: Triage): Promise<number> {
  if (triage_state === undefined && note === undefined) {
    throw new ServiceError('bad_request', 'Give a triage_state, a note or both.');
  }
  await changeFindings(app.db, ids, { action: 'Triaged', note }, (row) => ({
    triage_state: triage_state ?? row.triage_state,
    triage_note: note === undefined ? row.triage_note : note,
  }));
  return new Set(ids).size;
}
