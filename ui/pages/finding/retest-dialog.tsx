import type { ReactNode } from 'react';
import type { RetestPlan } from '../../../src/contract/pentest.ts';
import { Dialog } from '../../components/dialog.tsx';
import { Button } from '../../components/forms.tsx';
import { PlannedCommands } from '../../components/planned-commands.tsx';
import { Notice } from '../../components/states.tsx';

interface Props {
  plan: RetestPlan;
  onAccept(): void;
  onClose(): void;
}

export function RetestDialog({ plan: { writes, commands }, onAccept, onClose }: Props): ReactNode {
  return (
    <Dialog title="Retest this finding?" onClose={onClose}>
      {writes.length > 0 && (
        <Notice tone="warn">
          <b>This changes data,</b> through <code>{writes.join(', ')}</code> and the routes that prepare for it.
        </Notice>
      )}
      <PlannedCommands commands={commands} />
      <div className="row end">
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" onClick={onAccept}>
          Run the retest
        </Button>
      </div>
    </Dialog>
  );
}
