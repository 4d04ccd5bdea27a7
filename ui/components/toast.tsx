import { XIcon } from '@primer/octicons-react';
import { type ReactNode, useEffect } from 'react';
import { useShortcuts } from '../lib/shortcuts.ts';
import { createStore, useStore } from '../lib/store.ts';

const SHOWN_MS = 10_000;
const current = createStore<{ text: string; undo?(): void; addReason?(): void } | null>(null);

export function toast(text: string, undo?: () => void, addReason?: () => void): void {
  current.set({ text, undo, addReason });
}

export function Toast(): ReactNode {
  const message = useStore(current);
  const undo = (): void => {
    current.set(null);
    message?.undo?.();
  };
  useShortcuts({ z: undo, n: () => message?.addReason?.() });
  useEffect(() => {
    const timer = setTimeout(() => current.get() === message && current.set(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [message]);
  return (
    <div className="toast-place" role="status">
      {message && (
        <div className="toast">
          {message.text}
          {message.addReason && (
            <button type="button" className="small" onClick={message.addReason}>
              Add a reason
            </button>
          )}
          {message.undo && (
            <button type="button" className="small" onClick={undo}>
              Undo
            </button>
          )}
          <button type="button" className="plain" aria-label="Close" onClick={() => current.set(null)}>
            <XIcon />
          </button>
        </div>
      )}
    </div>
  );
}
