import { useEffect, useEffectEvent } from 'react';
import { savedStore } from './store.ts';

/** Single-key shortcuts get in the way of speech input, so they can be switched off. */
export const shortcutsOff = savedStore('assayer.shortcuts-off');

const SEQUENCE_MS = 1500;
let leaderAt = Number.NEGATIVE_INFINITY;
const strokes = new WeakMap<KeyboardEvent, string | null>();

function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches('textarea, select, input:not([type=checkbox], [type=radio])');
}

/** The key, or `g KEY` after a `g`. Worked out once for each event, however many listen. */
function strokeOf(event: KeyboardEvent): string | null {
  if (strokes.has(event)) return strokes.get(event) ?? null;
  const isBusy =
    event.ctrlKey || event.metaKey || event.altKey || isTyping(event) || document.querySelector('dialog[open]');
  const isLed = event.timeStamp - leaderAt < SEQUENCE_MS;
  const stroke = isBusy || shortcutsOff.get() ? null : isLed ? `g ${event.key}` : event.key;
  leaderAt = stroke === 'g' ? event.timeStamp : Number.NEGATIVE_INFINITY;
  strokes.set(event, stroke);
  return stroke;
}

export function useShortcuts(actions: Record<string, (event: KeyboardEvent) => unknown>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[strokeOf(event) ?? ''];
    if (!action) return;
    event.preventDefault();
    action(event);
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
