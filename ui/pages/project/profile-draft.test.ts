import { expect, test } from 'vitest';
import { pairsText, parsePairs, parseSteps, stepsText, withField } from './profile-draft.ts';

test('editing one pair leaves the types of the others', () => {
  const before = { user: { name: 'alice' }, pin: 1234, password: 'old' };
  const typed = `${pairsText(before).replace('old', 'a=b')}\n\n code = 007 \r\n`;
  expect(parsePairs(typed, before)).toEqual({ user: { name: 'alice' }, pin: 1234, password: 'a=b', code: '007' });
  expect(() => parsePairs('no equals sign', {})).toThrow('name=value');
});

test('browser steps read back as they were written', () => {
  const steps = [{ fill: 'form > input[name=user]', value: 'env:USER' }, { click: 'button[type=submit]' }];
  expect(parseSteps(stepsText(steps))).toEqual(steps);
  expect(() => parseSteps('press Enter')).toThrow('click SELECTOR');
});

test('a blank field is removed, and fields that the form does not know stay', () => {
  expect(withField({ health: '/up', owns: [1] }, 'health', '')).toEqual({ owns: [1] });
});
