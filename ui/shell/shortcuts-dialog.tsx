import type { ReactNode } from 'react';
import { Dialog } from '../components/dialog.tsx';
import { TRIAGE_ACTIONS } from '../pages/findings/triage.ts';

type Shortcut = [keys: string, effect: string];

const IN_LISTS: Shortcut[] = [
  ['/', 'Search'],
  ['j', 'Next finding'],
  ['k', 'Previous finding'],
  ['Home', 'First finding'],
  ['End', 'Last finding'],
  ['Enter', 'Open'],
  ['x', 'Select'],
  ['*', 'Select all that match'],
  ['Esc', 'Select none, or go back'],
];

export function ShortcutsDialog({
  sections,
  onClose,
}: {
  sections: { key: string; name: string }[];
  onClose(): void;
}): ReactNode {
  const groups: Record<string, Shortcut[]> = {
    Findings: IN_LISTS,
    Triage: [...TRIAGE_ACTIONS.map(({ key, name }): Shortcut => [key, name]), ['n', 'Add a reason'], ['z', 'Undo']],
    'Go to': sections.map(({ key, name }) => [`g ${key}`, name]),
  };
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose} wide>
      <div className="columns">
        {Object.entries(groups).map(([title, shortcuts]) => (
          <section key={title} className="stack tight">
            <h3>{title}</h3>
            {shortcuts.map(([keys, effect]) => (
              <p key={keys} className="row spread nowrap">
                {effect}
                <span className="row tight nowrap">
                  {keys.split(' ').map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </span>
              </p>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
