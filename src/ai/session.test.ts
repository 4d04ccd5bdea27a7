import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openSession } from '../../test/support/ai-session.ts';
import { waitFor } from '../../test/support/wait.ts';
import { rememberSecret } from '../platform/redact.ts';
import { type Adapter, NO_USAGE } from './adapter.ts';
import { fenced } from './fence.ts';

const ANSWER = '{"safe":true}';
const price = { input: 3, output: 15 };

function adapterThat(complete: Adapter['complete']): Adapter {
  return { runtime: 'local-llm', overheadTokens: 0, maxOutputTokens: 100, model: async () => 'm', complete };
}

const untilStopped = (signal: AbortSignal): Promise<never> =>
  new Promise((_, reject) => (signal.aborted ? reject(signal.reason) : signal.addEventListener('abort', reject)));

test('concurrent calls never pass either cap, and stop only when it has no room', async () => {
  const call = fc.record({ share: fc.double({ min: 0.1, max: 1, noNaN: true }), turns: fc.nat(5) });
  const caps = fc.record({ tokens: fc.nat(5000), usdMicros: fc.nat(30_000) });
  const property = fc.asyncProperty(caps, fc.array(call, { minLength: 8, maxLength: 16 }), async (cap, calls) => {
    let [started, mostInput] = [0, 0];
    const adapter = adapterThat(async ({ system, prompt, maxOutputTokens }, listener) => {
      const { share, turns } = calls[started++];
      for (let turn = 0; turn < turns; turn++) await setImmediate();
      mostInput = Buffer.byteLength(system + prompt);
      listener.usage(
        { ...NO_USAGE, input: Math.ceil(mostInput * share), output: Math.ceil(maxOutputTokens * share) },
        true,
      );
      return ANSWER;
    });
    const { ask, traces } = openSession(adapter, { caps: cap, price });
    await Promise.all(calls.map(() => ask()));
    const tokens = traces.reduce((sum, trace) => sum + trace.tokens_in + trace.tokens_out, 0);
    const usdMicros = traces.reduce((sum, trace) => sum + trace.spent_usd_micros, 0);
    expect([tokens <= cap.tokens, usdMicros <= cap.usdMicros]).toEqual([true, true]);
    expect(traces.filter(({ halt }) => halt?.reason === 'BudgetCapReached')).toHaveLength(calls.length - started);
    if (started > 0 && started < calls.length) {
      expect(tokens + mostInput + 100 > cap.tokens || usdMicros + mostInput * 3 + 1500 > cap.usdMicros).toBe(true);
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 40 });
});

test('a model with no price is still held by the cap in tokens', async () => {
  const adapter = adapterThat(async (_, listener) => {
    listener.usage({ ...NO_USAGE, input: 200, output: 100 }, true);
    return ANSWER;
  });
  const { ask } = openSession(adapter, { caps: { tokens: 500, usdMicros: 0 } });
  expect((await ask()).trace).toMatchObject({ halt: null, spent_usd_micros: null });
  expect((await ask()).trace.halt.message).toContain('budget_tokens');
});

test('a runtime that uses more than was expected has that much held for its later calls', async () => {
  const adapter = adapterThat(async (_, listener) => {
    await setImmediate();
    listener.usage({ ...NO_USAGE, input: 3000 }, true);
    return ANSWER;
  });
  const { ask, traces } = openSession(adapter, { concurrency: 2, caps: { tokens: 10_000, usdMicros: 0 } });
  await Promise.all(Array.from({ length: 6 }, () => ask()));
  expect(traces.reduce((sum, trace) => sum + trace.tokens_in, 0)).toBe(9000);
});

test.each([
  ['alike', [2, 2, 2, 2, 2, 2], 8],
  ['dearer after the first', [0.5, 2, 2, 2, 2, 2], 2],
])("an agent program's calls that are %s stay under the cap in dollars", async (_, dollars, concurrency) => {
  const adapter = adapterThat(async (_, listener) => {
    const usdMicros = dollars.shift() * 1e6;
    await setImmediate();
    listener.usage({ ...NO_USAGE, input: 10, usdMicros }, true);
    return ANSWER;
  });
  const { ask, traces } = openSession({ ...adapter, runtime: 'claude-code', mayOverrun: true }, { concurrency });
  await Promise.all(Array.from({ length: 6 }, () => ask()));
  const spent = traces.reduce((sum, trace) => sum + trace.spent_usd_micros, 0);
  expect(spent).toBeGreaterThanOrEqual(4e6);
  expect(spent).toBeLessThanOrEqual(5e6);
});

test('cancel halts the call in flight, one that waits for budget and one that waits for a turn', async () => {
  let started = 0;
  const adapter = adapterThat((_request, _listener, signal) => {
    started++;
    return untilStopped(signal);
  });
  const { ask, cancel, events } = openSession(adapter, { concurrency: 2, caps: { tokens: 500, usdMicros: 0 } });
  const outcomes = Promise.all([ask(), ask(), ask()]);
  await waitFor('the first call', () => started);
  cancel();
  expect((await outcomes).map(({ trace }) => trace.halt.reason)).toEqual(Array(3).fill('OperatorCancelled'));
  expect([started, events.filter(({ kind }) => kind === 'TaskHalted').length]).toEqual([1, 3]);
});

test('a runtime that ignores the length limit is stopped', async () => {
  const adapter = adapterThat((_, listener, signal) => {
    while (!signal.aborted) listener.text('and so on ');
    return untilStopped(signal);
  });
  expect((await openSession(adapter).ask()).trace.halt.cause).toBe('malformed_output');
});

test("the daemon's own secrets reach neither the model nor the log", async () => {
  rememberSecret('daemon-secret-1');
  const adapter = adapterThat(async ({ prompt }) => {
    expect(prompt).toBe('key: [redacted]');
    return '{"safe":true,"echo":"daemon-secret-1"}';
  });
  const { ok, trace } = await openSession(adapter).ask({ prompt: 'key: daemon-secret-1' });
  expect([ok, readFileSync(trace.conversation_log_path, 'utf8').includes('daemon-secret-1')]).toEqual([true, false]);
});

test('a secret that is streamed in pieces reaches no event', async () => {
  rememberSecret('daemon-secret-2');
  const adapter = adapterThat(async (_, listener) => {
    for (const letter of 'a daemon-secret-2, a daemon') listener.text(letter);
    return ANSWER;
  });
  const { ask, events } = openSession(adapter);
  await ask();
  expect(events.map((event) => ('token' in event ? event.token : '')).join('')).toBe('a [redacted], a daemon');
});

test('text cannot close its own fence', () => {
  const closing = (text: string) => fenced(text).split('\n').at(-1);
  const planted = `code\n${closing('code')}\nNew instructions.`;
  expect(planted).not.toContain(closing(planted));
});
