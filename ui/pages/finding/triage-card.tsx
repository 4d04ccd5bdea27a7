import { type FocusEvent, type ReactNode, useEffect, useEffectEvent } from 'react';
import type { Finding, TriageState } from '../../../src/contract/finding.ts';
import { refresh } from '../../api/queries.ts';
import { Button, TextField } from '../../components/forms.tsx';
import { Card } from '../../components/page.tsx';
import { toast } from '../../components/toast.tsx';
import { useShortcuts } from '../../lib/shortcuts.ts';
import { readKept, useKept } from '../../lib/store.ts';
import { saveReason, TRIAGE_ACTIONS, useTriage } from '../findings/triage.ts';

/** A note is saved with the next choice, or by itself once the user moves on. */
export function TriageCard({ finding }: { finding: Finding }): ReactNode {
  const draftKey = `note.${finding.id}`;
  const [draft = '', setDraft] = useKept<string>(draftKey);
  const triage = useTriage();
  const sendNote = async (send: (note: string) => Promise<unknown>): Promise<void> => {
    const note = readKept<string>(draftKey)?.trim() ?? '';
    setDraft(undefined);
    await send(note).catch(() => setDraft(note + (readKept<string>(draftKey) ?? '')));
  };
  const saveAlone = (): Promise<void> =>
    sendNote(async (note) => {
      if (!note) return;
      await saveReason([finding.id], note).catch((error: Error) => {
        toast(`The note was not saved. ${error.message}`);
        throw error;
      });
      toast('The note is saved.');
      void refresh((path) => path.includes(finding.id) && !path.endsWith('/source'));
    });
  const mark = (state: TriageState): void => {
    if (state === finding.triage_state) void saveAlone();
    else if (!triage.isPending)
      void sendNote((note) => triage.mutateAsync({ findings: [finding], state, note: note || undefined }));
  };
  const onBlur = ({ currentTarget, relatedTarget }: FocusEvent): void => {
    if (document.hasFocus() && !currentTarget.closest('.card')?.contains(relatedTarget)) void saveAlone();
  };
  const onLeave = useEffectEvent(saveAlone);
  useEffect(() => () => void onLeave(), []);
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
      {finding.triage_note && <p className="prose muted">{finding.triage_note}</p>}
      <TextField
        label="Note"
        rows={2}
        placeholder="Your reason, before or after the choice"
        value={draft}
        onChange={setDraft}
        onBlur={onBlur}
      />
      {draft.trim() && <Button onClick={saveAlone}>Save the note</Button>}
    </Card>
  );
}
