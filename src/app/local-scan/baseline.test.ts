import { expect, it } from 'vitest';
import { withoutKnown } from './baseline.ts';

const finding = (id, rename_key) => ({ id, rename_key });
const fresh = (now, before) => withoutKnown(now, before).map(({ id }) => id);

it('a finding stays known when its file is renamed', () => {
  expect(fresh([finding('moved', 'k'), finding('other', 'j')], [finding('old', 'k')])).toEqual(['other']);
});

it('a copy of a known finding is new', () => {
  expect(fresh([finding('copy', 'k'), finding('old', 'k')], [finding('old', 'k')])).toEqual(['copy']);
  expect(fresh([finding('moved', 'k'), finding('copy', 'k')], [finding('old', 'k')])).toEqual(['copy']);
});
