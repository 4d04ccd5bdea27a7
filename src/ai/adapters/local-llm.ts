// Any server with OpenAI's chat completions API: llama.cpp, Ollama, vLLM, LM Studio.
import type { OpenAI } from 'openai';
import { z } from 'zod';
import { type Adapter, answerTooLong, CallFailure, type CallListener } from '../adapter.ts';
import type { AdapterSettings } from '../settings.ts';
import { TokenCount } from './anthropic-usage.ts';
import { NO_TIMEOUT_MS, secretAt, streamCut, turnedAway, withFetch } from './http.ts';

const MODEL_LIST_TIMEOUT_MS = 30_000;
const ModelList = z.object({ data: z.array(z.object({ id: z.string() })) });

const Chunk = z.object({
  choices: z
    .array(
      z.object({
        delta: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }).nullish(),
        finish_reason: z.string().nullish(),
      }),
    )
    .nullish(),
  usage: z
    .object({
      prompt_tokens: TokenCount,
      completion_tokens: TokenCount,
      prompt_tokens_details: z.object({ cached_tokens: TokenCount }).nullish(),
    })
    .nullish(),
});

async function readCompletion(chunks: AsyncIterable<unknown>, listener: CallListener): Promise<string> {
  let text = '';
  let refusal = '';
  let finish: string | null = null;
  try {
    for await (const chunk of chunks) {
      const { choices, usage } = Chunk.parse(chunk);
      const { delta, finish_reason } = choices?.[0] ?? {};
      text += delta?.content ?? '';
      refusal += delta?.refusal ?? '';
      finish = finish_reason ?? finish;
      listener.text(delta?.content ?? '');
      if (!usage?.prompt_tokens) continue;
      const cacheRead = Math.min(usage.prompt_tokens, usage.prompt_tokens_details?.cached_tokens ?? 0);
      const output = usage.completion_tokens ?? 0;
      listener.usage({ input: usage.prompt_tokens - cacheRead, output, cacheRead, cacheWrite: 0 }, finish !== null);
    }
  } catch (error) {
    throw streamCut(error instanceof z.ZodError ? 'a chunk is not a chat completion' : error);
  }
  if (refusal || finish === 'content_filter') {
    throw new CallFailure('refusal', `The model declined to answer. ${refusal}`.trim());
  }
  if (finish === null) throw streamCut();
  if (finish === 'length') throw answerTooLong();
  return text;
}

export function localLlmAdapter({ model, local_llm_url: baseURL, local_llm_token_ref }: AdapterSettings): Adapter {
  async function withClient<Result>(
    signal: AbortSignal,
    use: (client: OpenAI, refused: (error: unknown) => never) => Promise<Result>,
  ): Promise<Result> {
    // Without an address the library would call OpenAI.
    if (!baseURL) throw new CallFailure('unavailable', '[ai] local_llm_url is not set.', { unbilled: true });
    const token = local_llm_token_ref && (await secretAt(local_llm_token_ref, "model server's token"));
    const { OpenAI } = await import('openai');
    return withFetch(token ? { authorization: `Bearer ${token}` } : {}, signal, (fetch) =>
      // The library insists on a key; `withFetch` decides what is sent.
      use(new OpenAI({ apiKey: 'unused', baseURL, fetch, logLevel: 'off' }), (error) => {
        throw turnedAway(new URL(baseURL).origin, error);
      }),
    );
  }

  const firstListed = (signal: AbortSignal): Promise<string> =>
    withClient(signal, async (client, refused) => {
      const reply = await client.get('/models', { signal, timeout: MODEL_LIST_TIMEOUT_MS }).catch(refused);
      const id = ModelList.safeParse(reply).data?.data[0]?.id;
      if (id === undefined) throw new CallFailure('unavailable', 'The model server lists no model. Load one in it.');
      return id;
    });
  let listed: Promise<string> | undefined;
  // Ollama and others think unless told not to, and that would use up the answer's tokens. Older servers refuse the value.
  let takesEffort = true;

  return {
    runtime: 'local-llm',
    overheadTokens: 500,
    // With a slice, this fits a context of 4,096 tokens.
    maxOutputTokens: 1200,
    async model(signal) {
      listed ??= model ? Promise.resolve(model) : firstListed(signal);
      return listed;
    },
    complete: (request, listener, signal) =>
      withClient(signal, async (client, refused) => {
        const send = (withEffort: boolean): Promise<AsyncIterable<unknown>> =>
          client.chat.completions.create(
            {
              model: request.model ?? '',
              max_tokens: request.maxOutputTokens,
              temperature: 0,
              ...(withEffort && { reasoning_effort: 'none' }),
              messages: [
                { role: 'system', content: request.system },
                { role: 'user', content: request.prompt },
              ],
              response_format: { type: 'json_schema', json_schema: { name: 'answer', schema: request.schema } },
              stream: true,
              stream_options: { include_usage: true },
            },
            { signal, timeout: NO_TIMEOUT_MS },
          );
        const withEffort = takesEffort;
        const chunks = await send(withEffort)
          .catch((error: Error & { status?: number }) => {
            const isInvalid = error.status === 400 || error.status === 422;
            if (!withEffort || !isInvalid || !/reasoning|think/i.test(error.message)) throw error;
            takesEffort = false;
            return send(false);
          })
          .catch(refused);
        return readCompletion(chunks, listener);
      }),
  };
}
