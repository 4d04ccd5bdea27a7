import type { ReplayEvent } from '../../../src/contract/bundle.ts';

function parseEvent(block: string): ReplayEvent {
  const lines = block.split('\n');
  const valuesOf = (field: string): string[] =>
    lines.filter((line) => line.startsWith(field)).map((line) => line.slice(field.length));
  const [event] = valuesOf('event: ');
  const data = valuesOf('data: ').join('\n');
  return { event, data: event === 'start' || event === 'end' ? JSON.parse(data) : data } as ReplayEvent;
}

/** Reads the replay's server-sent events. `EventSource` cannot, since a replay is a POST. */
export async function readReplay(response: Response, onEvents: (events: ReplayEvent[]) => void): Promise<void> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = '';
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const blocks = (pending + chunk.value).split('\n\n');
    pending = blocks.pop() ?? '';
    onEvents(blocks.map(parseEvent));
  }
}
