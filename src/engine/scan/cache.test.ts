import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { makeFolder } from '../../../test/support/folders.ts';
import { CacheSlot } from './cache.ts';

it('keeps each slot apart, readable by its owner alone', () => {
  const folder = join(makeFolder(), 'new');
  new CacheSlot(folder, 'a').write('ir', new Map([['k', Int32Array.of(1, 2)]]));
  expect(new CacheSlot(folder, 'a').read('ir')).toEqual(new Map([['k', Int32Array.of(1, 2)]]));
  expect(new CacheSlot(folder, 'b').read('ir')).toBeNull();
  expect(readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([0o600]);
});

it('takes a file with any one byte changed, or cut short, as absent', () => {
  const folder = makeFolder();
  const slot = new CacheSlot(folder, 'a');
  slot.write('result', { findings: ['one'] });
  const path = join(folder, readdirSync(folder)[0]);
  const whole = readFileSync(path);
  for (let at = 0; at < whole.length; at++) {
    for (const damaged of [whole.subarray(0, at), whole.map((byte, index) => (index === at ? byte ^ 1 : byte))]) {
      writeFileSync(path, damaged);
      expect(slot.read('result')).toBeNull();
    }
  }
});

it('drops the least recently used past its size, and no file of anyone else', () => {
  const folder = makeFolder({ 'notes.txt': 'x'.repeat(5000) });
  const [first, second, third] = ['1', '2', '3'].map((name) => new CacheSlot(folder, name, 2500));
  first.write('ir', 'x'.repeat(1000));
  second.write('ir', 'x'.repeat(1000));
  for (const name of readdirSync(folder)) utimesSync(join(folder, name), 1, 1);
  first.read('ir');
  third.write('ir', 'x'.repeat(1000));
  expect([first, second, third].map((slot) => slot.read('ir') !== null)).toEqual([true, false, true]);
  expect(readdirSync(folder)).toContain('notes.txt');
});

it('does without a folder that cannot be made', () => {
  const slot = new CacheSlot(join(makeFolder({ file: '' }), 'file', 'cache'), 'a');
  slot.write('ir', 1);
  expect(slot.read('ir')).toBeNull();
});
