import { type ReactNode, useState } from 'react';
import type { Finding, TriageState } from '../../../src/contract/finding.ts';
import { call, url } from '../../api/client.ts';
import { useChange } from '../../api/queries.ts';
import { Button, TextField } from '../../components/forms.tsx';
import { Card } from '../../components/page.tsx';
import { Problem } from '../../components/states.tsx';
import { useShortcuts } from '../../lib/shortcuts.ts';
import { TRIAGE_ACTIONS, useTriage } from '../findings/triage.ts';

export function TriageCard({ finding }: { finding: Finding }): ReactNode {
  const [note, setNote] = useState('');
  const triage = useTriage();
  const addNote = useChange(
    () => call(url`/findings/${finding.id}`, { method: 'PATCH', body: { note } }),
    () => setNote(''),
  );
  const mark = (state: TriageState): void => {
    if (state === finding.triage_state || triage.isPending) return;
    triage.mutate({ findings: [finding], state, note: note.trim() || undefined }, { onSuccess: () => setNote('') });
  };
  useShortcuts(Object.fromEntries(TRIAGE_ACTIONS.map(({ key, state }) => [key, () => mark(state)])));
  return (
    <Card title="Triage">
      <div className="triage-choices">
        {TRIAGE_ACTIONS.map(({ state, key, name }) => (
          <Button key={state} aria-pressed={state === finding.triage_state} onClick={() => mark(state)}>
            {name}
            <kbd aria-hidden>{key}</kbd>
          </Button>
        ))}
      </div>
      <TextField label="Note" rows={2} placeholder="Saved with your next choice" value={note} onChange={setNote} />
      {note.trim() && (
        <Button busy={addNote.isPending} onClick={() => addNote.mutate()}>
          Save the note alone
        </Button>
      )}
      <Problem of={addNote} />
    </Card>
  );
}
