import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { maskOf } from '../../models/kinds.ts';
import { afterAbsence } from '../patterns.ts';
import { CUT, decoding, escaped, FOLLOWED, notStarting, placed, SQUEEZED, starting, tagged } from '../steps.ts';
import { domains } from './index.ts';

const STEPS = [
  ...[...`'"<\\/;`, '..', '//'].map(afterAbsence),
  ...["a='", 'a="', '<a href="', '<script>', '/', '/srv/', 'https://a.example'].map((before) =>
    placed({ before, own: undefined, mayRestart: false }),
  ),
  ...['normalised', 'from_folder', 'sql_escaped', 'html_escaped', 'shell_quoted', 'url_joined'].map(tagged),
  escaped("'", 'backslash'),
  escaped("'\\", 'doubling'),
  starting('/srv/', true),
  notStarting('//'),
  decoding(maskOf('xss', 'path_traversal', 'open_redirect', 'ssrf')),
  CUT,
  SQUEEZED,
  FOLLOWED,
];

describe.each(domains.map(({ domain }, at) => [domain.spec.facts.join(' '), domain, at]))('%s', (_, domain, at) => {
  const compose = (first, then) => domain.compose(first, then);
  const meet = (left, right) => domain.meet(left, right);
  const transfer = fc
    .array(fc.constantFrom(...STEPS), { maxLength: 4 })
    .map((steps) => steps.map(({ texts }) => texts[at]).reduce(compose, domain.identity));
  const holds = (law) => fc.assert(fc.property(transfer, transfer, transfer, law), { seed: 1, numRuns: 200 });

  test('a summary gives what its steps give one by one', () =>
    holds((a, b, c) => {
      expect(compose(compose(a, b), c)).toBe(compose(a, compose(b, c)));
      expect(compose(meet(a, b), c)).toBe(meet(compose(a, c), compose(b, c)));
      expect(compose(a, meet(b, c))).toBe(meet(compose(a, b), compose(a, c)));
    }));

  test('joined paths are safe only if each is', () =>
    holds((a, b) => !domain.isSafe(meet(a, b)) || (domain.isSafe(a) && domain.isSafe(b))));
});
