import { PlayIcon } from '@primer/octicons-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { ReplayEvent, ReplayStatus } from '../../../src/contract/bundle.ts';
import { request, url } from '../../api/client.ts';
import { DownloadButton } from '../../components/download-button.tsx';
import { Button } from '../../components/forms.tsx';
import { Card } from '../../components/page.tsx';
import { Notice, type NoticeTone, Problem } from '../../components/states.tsx';
import { readReplay } from './replay-stream.ts';

const KEPT_LINES = 2000;
const ENDINGS: Record<ReplayStatus, { tone: NoticeTone; text: string }> = {
  Pass: { tone: 'bad', text: 'It reproduced: the flaw is in the running app, or in the code as last scanned.' },
  Fail: { tone: 'good', text: 'It was checked, and no longer reproduces.' },
  Inconclusive: { tone: 'warn', text: 'The replay was inconclusive, which says nothing about the flaw.' },
  Timeout: { tone: 'warn', text: 'The replay ran out of time, which says nothing about the flaw.' },
};

function lineOf({ event, data }: ReplayEvent): string {
  if (event === 'start') return `$ bash repro.sh  # sandbox: ${data.sandbox ?? 'none works'}`;
  return event === 'end' ? `exit ${data.exit_code ?? 'by signal'}` : data;
}

function Output({ events }: { events: ReplayEvent[] }): ReactNode {
  const follow = (element: HTMLElement | null): void => element?.scrollTo(0, element.scrollHeight);
  return (
    <pre ref={follow} className="terminal" role="log" aria-label="Replay output" tabIndex={0}>
      {events.length === 0 && 'Building the bundle…'}
      {events.map((event, index) => (
        <span key={index} className={event.event}>{`${lineOf(event)}\n`}</span>
      ))}
    </pre>
  );
}

export function Reproduce({ findingId }: { findingId: string }): ReactNode {
  const [events, setEvents] = useState<ReplayEvent[]>([]);
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  const replay = useMutation({
    async mutationFn() {
      setEvents([]);
      running.current = new AbortController();
      const response = await request(url`/findings/${findingId}/replay`, {
        method: 'POST',
        signal: running.current.signal,
      });
      await readReplay(response, (more) => setEvents((sofar) => [...sofar, ...more].slice(-KEPT_LINES)));
    },
  });
  const last = events.at(-1);
  const ending = replay.isSuccess && ENDINGS[last?.event === 'end' ? last.data.status : 'Inconclusive'];
  return (
    <Card
      title="Reproduce"
      actions={
        <>
          <DownloadButton small path={url`/findings/${findingId}/repro-bundle.tar`} name={`${findingId}.tar`}>
            Bundle
          </DownloadButton>
          <Button look="small" icon={PlayIcon} busy={replay.isPending} onClick={() => replay.mutate()}>
            Replay
          </Button>
        </>
      }
    >
      {replay.isIdle && (
        <p className="muted">
          The bundle holds a script that shows this finding again, with secrets left out. Replay runs it in a sandbox.
        </p>
      )}
      {(replay.isPending || events.length > 0) && <Output events={events} />}
      {ending && <Notice tone={ending.tone}>{ending.text}</Notice>}
      <Problem of={replay} />
    </Card>
  );
}
