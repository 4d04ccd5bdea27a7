import type { Client } from './client.ts';

/** The events of a server-sent stream as `[name, data]`, with the data of `start` and `end` parsed. */
export function parseEvents(stream: string) {
  return stream
    .split('\n\n')
    .slice(0, -1)
    .map((block) => {
      const [head = '', ...lines] = block.split('\n');
      const name = head.replace(/^event: /, '');
      const data = lines.map((line) => line.replace(/^data: /, '')).join('\n');
      return [name, name === 'start' || name === 'end' ? JSON.parse(data) : data];
    });
}

/** Replays a finding to its end. `output` is all that the script and the daemon said. */
export async function replay(daemon: Client, findingId: string) {
  const events = parseEvents(await daemon.post(`/findings/${findingId}/replay`));
  const output = events.flatMap(([, data]) => (typeof data === 'string' ? data : [])).join('\n');
  return { events, output, ...events[0]?.[1], ...events.at(-1)?.[1] };
}
