import type { Usage } from './adapter.ts';

/** US dollars for a million tokens, which is also micro-dollars for one. */
export interface Price {
  input: number;
  output: number;
  cache_read?: number;
  cache_write?: number;
  /** Every token of a call whose prompt is longer than `tokens` costs `times` as much. */
  longPrompt?: { tokens: number; times: number };
}

function listed(input: number, output: number, cache_read = input / 10): Price {
  return { input, output, cache_read, cache_write: input * 1.25 };
}

const each = (models: string[], price: Price): [string, Price][] => models.map((model) => [`claude-${model}`, price]);

/** Anthropic's list prices, with five-minute cache writes. A model that is not here is never given a guess. */
const LIST_PRICES = new Map([
  ...each(['fable-5-2', 'mythos-5-2'], listed(8, 40, 0.2)),
  ...each(['fable-5-1', 'mythos-5-1'], listed(10, 50, 0.25)),
  ...each(['fable-5', 'mythos-5'], listed(10, 50)),
  ...each(['opus-5-6', 'opus-5-5'], listed(4, 20, 0.2)),
  ...each(['opus-5', 'opus-4-8', 'opus-4-7', 'opus-4-6', 'opus-4-5'], listed(5, 25)),
  ...each(['sonnet-5-6', 'sonnet-5-5'], listed(2, 10, 0.1)),
  ...each(['sonnet-5'], listed(2, 10)),
  ...each(['sonnet-4-6', 'sonnet-4-5'], listed(3, 15)),
  ...each(['haiku-5-5'], { ...listed(0.1, 0.5), longPrompt: { tokens: 100_000, times: 5 } }),
  ...each(['haiku-4-5'], listed(1, 5)),
]);

/** What counts against the cap for a Claude model whose cost is not known beforehand. */
export const DEAREST_PRICE = listed(10, 50);

export function listPriceOf(model: string | null): Price | undefined {
  return LIST_PRICES.get(model?.replace(/-\d{8}$/, '') ?? '');
}

function factorFor(promptTokens: number, { longPrompt }: Price): number {
  return longPrompt && promptTokens > longPrompt.tokens ? longPrompt.times : 1;
}

export function costOf(usage: Usage, price: Price): number {
  const { input, output, cache_read = input, cache_write = input } = price;
  const cost =
    usage.input * input + usage.output * output + usage.cacheRead * cache_read + usage.cacheWrite * cache_write;
  return Math.ceil(cost * factorFor(usage.input + usage.cacheRead + usage.cacheWrite, price));
}

/** The most that a call of this size can cost, however the cache treats its prompt. */
export function worstCostOf(input: number, output: number, price: Price): number {
  const cost = input * Math.max(price.input, price.cache_read ?? 0, price.cache_write ?? 0) + output * price.output;
  return Math.ceil(cost * factorFor(input, price));
}
