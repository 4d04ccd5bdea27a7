import { XIcon } from '@primer/octicons-react';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { forgetOtherPages, useChange } from '../api/queries.ts';
import { Button } from './forms.tsx';
import { Problem } from './states.tsx';

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser traps the focus, and gives it back on close. */
export function Dialog({ title, wide, onClose, children }: DialogProps): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      className={wide ? 'wide' : undefined}
      aria-labelledby={titleId}
      onClose={({ target }) => target === element.current && onClose()}
    >
      <h2 id={titleId} className="dialog-title">
        {title}
      </h2>
      <div className="dialog-body stack">{children}</div>
      <button type="button" className="plain dialog-close" aria-label="Close" onClick={onClose}>
        <XIcon />
      </button>
    </dialog>
  );
}

interface ConfirmProps extends DialogProps {
  verb: string;
  act(): Promise<unknown>;
}

export function Confirm({ title, verb, act, onClose, children }: ConfirmProps): ReactNode {
  const change = useChange(act, () => {
    forgetOtherPages();
    onClose();
  });
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      <Problem of={change} />
      <div className="row end">
        <Button onClick={onClose}>Keep it</Button>
        <Button look="danger" busy={change.isPending} onClick={() => change.mutate()}>
          {verb}
        </Button>
      </div>
    </Dialog>
  );
}
