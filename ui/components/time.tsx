import { type ReactNode, useEffect, useState } from 'react';
import { ago, duration } from '../lib/words.ts';

function useNow(everyMs: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

export function Time({ at }: { at: number }): ReactNode {
  const date = new Date(at);
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()}>
      {ago(at, useNow(30_000))}
    </time>
  );
}

export function Stopwatch({ since }: { since: number }): ReactNode {
  return duration(useNow(1000) - since);
}
