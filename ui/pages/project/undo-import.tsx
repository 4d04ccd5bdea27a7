import { type ReactNode, useState } from 'react';
import { post, url } from '../../api/client.ts';
import { queryClient } from '../../api/queries.ts';
import { Confirm } from '../../components/dialog.tsx';
import { Button } from '../../components/forms.tsx';
import { toast } from '../../components/toast.tsx';

export function UndoImport({ runId, onDone }: { runId: string; onDone(): unknown }): ReactNode {
  const [isAsking, setIsAsking] = useState(false);
  const undo = async (): Promise<void> => {
    await post(url`/runs/${runId}/undo`);
    queryClient.removeQueries({ predicate: ({ queryKey }) => String(queryKey[0]).includes(runId) });
    await onDone();
    toast('The import is undone.');
  };
  return (
    <>
      <Button onClick={() => setIsAsking(true)}>Undo the import…</Button>
      {isAsking && (
        <Confirm title="Undo this import?" verb="Undo the import" act={undo} onClose={() => setIsAsking(false)}>
          The findings that it brought are deleted, with their triage. Those that it closed or changed go back to how
          they were.
        </Confirm>
      )}
    </>
  );
}
