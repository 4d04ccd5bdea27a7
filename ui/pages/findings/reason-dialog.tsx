import { type ReactNode, useState } from 'react';
import { useChange } from '../../api/queries.ts';
import { Dialog } from '../../components/dialog.tsx';
import { Button, Form, TextField } from '../../components/forms.tsx';
import { Problem } from '../../components/states.tsx';
import { toast } from '../../components/toast.tsx';
import { useStore } from '../../lib/store.ts';
import { count } from '../../lib/words.ts';
import { awaitingReason, saveReason } from './triage.ts';

function ReasonForm({ ids }: { ids: string[] }): ReactNode {
  const [note, setNote] = useState('');
  const close = (): void => awaitingReason.set(null);
  const save = useChange(
    () => saveReason(ids, note),
    () => {
      close();
      toast('The reason is saved.');
    },
  );
  return (
    <Dialog title={`Reason for ${count(ids.length, 'finding')}`} onClose={close}>
      <Form onSubmit={save.mutate}>
        <TextField label="Reason" required value={note} onChange={setNote} />
        <Problem of={save} />
        <div className="row end">
          <Button type="submit" look="primary" busy={save.isPending}>
            Save the reason
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

/** Takes the reason for a decision that has just been made, on whichever page. */
export function ReasonDialog(): ReactNode {
  const ids = useStore(awaitingReason);
  return ids && <ReasonForm ids={ids} />;
}
