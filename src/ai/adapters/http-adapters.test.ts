import { afterEach, describe, expect, test, vi } from 'vitest';
import { openSession } from '../../../test/support/ai-session.ts';
import { type ModelReply, startModelServer } from '../../../test/support/model-server.ts';
import { waitFor } from '../../../test/support/wait.ts';
import { adapterFor } from './index.ts';

const KEY = 'key-for-the-test';
const answer = { safe: true };

afterEach(() => vi.unstubAllEnvs());

async function open(runtime: 'anthropic' | 'local-llm', reply: ModelReply, settings = {}, models?: string[]) {
  const server = await startModelServer(() => reply, models);
  const addresses = { local_llm_url: server.url, anthropic_base_url: server.origin };
  const adapter = adapterFor({ runtime, ...addresses, api_key_ref: KEY, local_llm_token_ref: KEY, ...settings });
  return { server, ...openSession(adapter) };
}

describe.each(['anthropic', 'local-llm'] as const)('%s', (runtime) => {
  test('streams an answer', async () => {
    const text = `Here it is:\n\`\`\`json\n${JSON.stringify({ ...answer, note: 'é😀'.repeat(40) })}\n\`\`\``;
    const { ask, events } = await open(runtime, { text, usage: { input: 70, output: 9, cacheRead: 30 } });
    const trace = { tokens_in: 100, tokens_out: 9, cache_hits: 30, usage_estimated: false };
    expect(await ask()).toMatchObject({ ok: true, value: answer, trace });
    const tokens = events.flatMap((event) => (event.kind === 'TokenReceived' ? event.token : []));
    expect([tokens.length > 1, tokens.join('')]).toEqual([true, text]);
    expect(events.slice(tokens.length).map(({ kind }) => kind)).toEqual(['CacheHit', 'BudgetTick', 'TaskFinished']);
  });

  test.each<[string, ModelReply, string]>([
    ['malformed_output', { text: 'It looks fine to me.' }, 'not JSON'],
    ['malformed_output', { text: '' }, 'empty'],
    ['malformed_output', { answer: { safe: 'yes' } }, 'at safe'],
    ['malformed_output', { answer, end: 'length' }, 'max_output_tokens'],
    ['refusal', { answer, end: 'refusal' }, 'declined'],
    ['rate_limited', { status: 429 }, '429'],
    ['unavailable', { status: 500 }, '500'],
    ['unavailable', { status: 401, text: `Bad key ${KEY}` }, 'Bad key [redacted]'],
    ['cut_stream', { answer, end: 'reset' }, 'ended before'],
    ['cut_stream', { answer, end: 'early' }, 'ended before'],
    ['cut_stream', { answer, end: 'error' }, 'Overloaded'],
  ])('halts with %s on %j', async (cause, reply, words) => {
    const { ask, events, traces } = await open(runtime, reply);
    const halt = { reason: 'UpstreamRefused', cause, message: expect.stringContaining(words) };
    expect(await ask()).toMatchObject({ ok: false, halt });
    expect(events.at(-1)).toMatchObject({ kind: 'TaskHalted', ...halt });
    expect(traces).toMatchObject([{ halt, usage_estimated: cause === 'cut_stream' }]);
    expect(traces[0].tokens_in === 0).toBe(reply.status !== undefined);
  });

  test('estimates usage that it is not told', async () => {
    const { ok, trace } = await (await open(runtime, { answer, usage: null })).ask();
    expect([ok, trace.usage_estimated, trace.tokens_in > 0, trace.tokens_out > 0]).toEqual([true, true, true, true]);
  });

  test('tries a 429 again, and a refusal never', async () => {
    const { ask, server } = await open(runtime, {});
    server.script = () => (server.calls.length === 1 ? { status: 429 } : { end: 'refusal' });
    expect((await ask()).trace.halt.cause).toBe('refusal');
    expect(server.calls).toHaveLength(2);
  });

  test('cancel closes a stream in flight', async () => {
    const { ask, cancel, events, server } = await open(runtime, { answer, end: 'never' });
    const outcome = ask();
    await waitFor('a token', () => events.length > 0);
    cancel();
    expect(await outcome).toMatchObject({ halt: { reason: 'OperatorCancelled' }, trace: { usage_estimated: true } });
    await waitFor('the connection to close', () => server.calls[0].closed);
  });

  test('a call that passes its time limit is halted', async () => {
    const { ask } = await open(runtime, { answer, end: 'never' });
    expect((await ask({ timeoutMs: 50 })).trace.halt.cause).toBe('timeout');
  });

  test("sends code nowhere but to its own server, and nothing of the daemon's environment", async () => {
    const other = await startModelServer(() => ({ answer }));
    for (const vendor of ['ANTHROPIC', 'OPENAI']) {
      vi.stubEnv(`${vendor}_BASE_URL`, other.url);
      vi.stubEnv(`${vendor}_CUSTOM_HEADERS`, 'x-extra: ambient');
      for (const name of ['API_KEY', 'AUTH_TOKEN', 'ORG_ID']) vi.stubEnv(`${vendor}_${name}`, 'ambient');
    }
    const { ask, server } = await open(runtime, { status: 307, headers: { location: `${other.url}/messages` } });
    expect((await ask()).trace.halt.message).toContain('307');
    expect(other.calls).toEqual([]);
    expect(JSON.stringify(server.calls[0].headers)).not.toContain('ambient');
  });
});

test('anthropic caches the instructions, and prices each kind of token', async () => {
  const usage = { input: 100, output: 10, cacheRead: 1000, cacheWrite: 200 };
  const { ask, server, events } = await open('anthropic', { answer, usage }, { model: 'claude-haiku-4-5-20251001' });
  const spent_usd_micros = 100 * 1 + 10 * 5 + 1000 * 0.1 + 200 * 1.25;
  expect((await ask()).trace).toMatchObject({ tokens_in: 1300, cache_misses: 200, spent_usd_micros });
  expect(events).toContainEqual(expect.objectContaining({ kind: 'CacheMiss', tokens: 200 }));
  expect(server.calls[0]).toMatchObject({
    headers: { 'x-api-key': KEY, 'anthropic-version': '2023-06-01' },
    body: { stream: true, system: [{ cache_control: { type: 'ephemeral' } }] },
  });
});

test("anthropic's default model has a price, and one that is not listed has none", async () => {
  expect((await (await open('anthropic', { answer })).ask()).trace.spent_usd_micros).toBeGreaterThan(0);
  const { ask, events } = await open('anthropic', { answer }, { model: 'claude-haiku-4-5-next' });
  expect((await ask()).trace.spent_usd_micros).toBeNull();
  expect(events).toContainEqual(expect.objectContaining({ kind: 'BudgetTick', price_known: false }));
});

test('anthropic sends nothing without its key', async () => {
  const { ask, server } = await open('anthropic', { answer }, { api_key_ref: 'env:ASSAYER_UNSET' });
  expect((await ask()).trace.halt.message).toContain('API key has no value');
  expect(server.calls).toEqual([]);
});

test('local-llm takes the first listed model, and asks for the schema and for usage', async () => {
  const { ask, server } = await open('local-llm', { answer }, { local_llm_token_ref: undefined });
  expect((await ask()).trace).toMatchObject({ model: 'scripted', spent_usd_micros: null });
  const [{ body, system, headers }] = server.calls;
  expect(body).toMatchObject({ model: 'scripted', stream_options: { include_usage: true } });
  expect(system).toContain(JSON.stringify(body.response_format.json_schema.schema));
  expect(headers.authorization).toBeUndefined();
});

test('local-llm takes the configured model and token', async () => {
  const { ask, server } = await open('local-llm', { answer }, { model: 'mine' }, []);
  expect((await ask()).ok).toBe(true);
  expect(server.calls[0]).toMatchObject({ body: { model: 'mine' }, headers: { authorization: `Bearer ${KEY}` } });
});

test('local-llm says so when the server lists no model', async () => {
  const { ask } = await open('local-llm', { answer }, {}, []);
  expect((await ask()).trace.halt.message).toContain('lists no model');
});

test('local-llm asks for no thinking, until the server refuses that', async () => {
  const server = await startModelServer(({ body }) =>
    body.reasoning_effort ? { status: 400, text: 'invalid reasoning value: "none"' } : { answer },
  );
  const { ask } = openSession(adapterFor({ runtime: 'local-llm', local_llm_url: server.url }));
  expect([(await ask()).ok, (await ask()).ok]).toEqual([true, true]);
  expect(server.calls.map(({ body }) => body.reasoning_effort)).toEqual(['none', undefined, undefined]);
});

test('the cap in dollars holds for a Claude model that is not listed', async () => {
  const server = await startModelServer(() => ({ answer }));
  const settings = { anthropic_base_url: server.origin, api_key_ref: KEY, model: 'claude-next' };
  const { ask } = openSession(adapterFor({ runtime: 'anthropic', ...settings }), {
    caps: { tokens: 1e6, usdMicros: 1 },
  });
  expect((await ask()).trace.halt.message).toContain('budget_usd');
});
