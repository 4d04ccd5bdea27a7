import { expect, test } from 'vitest';
import { packageFile } from '../platform/package-files.ts';
import { readText } from '../platform/text.ts';
import { NO_USAGE } from './adapter.ts';
import { costOf, listPriceOf } from './prices.ts';

test('every model that the pinned SDK names has a price', async () => {
  const types = await readText(packageFile('node_modules/@anthropic-ai/sdk/resources/messages/messages.d.ts'));
  const models = /export type Model = .*/.exec(types)[0].match(/claude-[\w-]+/g);
  expect(models.filter((model) => !listPriceOf(model))).toEqual([]);
});

test('a long prompt raises the price of the whole call, where the list says so', () => {
  const costAt = (input: number) => costOf({ ...NO_USAGE, input, output: 1000 }, listPriceOf('claude-haiku-5-5'));
  expect([costAt(100_000), costAt(200_000)]).toEqual([10_500, 102_500]);
});
