import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { advisory, archiveOf, startMirror } from '../../test/support/advisories.ts';
import { makeFolder } from '../../test/support/folders.ts';
import { lookUp } from './look-up.ts';
import { updateAdvisories } from './update.ts';

test('a cut, damaged or emptied download leaves the old database in use', async () => {
  const [mirror, folder] = [await startMirror(), makeFolder()];
  const path = join(folder, 'advisories.db');
  const ids = async () =>
    (await lookUp(path, new Set(['PyPI:left-trim']))).advisories.get('PyPI:left-trim').map(({ id }) => id);
  await expect(updateAdvisories(path, mirror.url)).rejects.toThrow('it has no ECOSYSTEM/all.zip');

  const first = advisory('A-1', 'PyPI', 'Left_Trim', '2');
  mirror.archives.PyPI = await archiveOf([first]);
  const phases = new Set();
  expect((await updateAdvisories(path, `${mirror.url}/`, ({ phase }) => phases.add(phase))).records).toEqual({
    PyPI: 1,
  });
  expect([...phases]).toEqual(['download', 'read']);

  const newer = await archiveOf([first, advisory('A-2', 'PyPI', 'left.trim', '3')], false);
  const faults = [
    [newer, 100, /terminated/],
    [newer.subarray(0, -30), 0, /central directory/i],
    [
      Buffer.from(newer.toString('latin1').replace('"fixed":"3"', '"fixed":"1"'), 'latin1'),
      0,
      /A-2.json is damaged: its checksum/,
    ],
    [Buffer.from('<html>Sign in to this network</html>'), 0, /not a zip/],
    [await archiveOf([]), 0, /missing or empty/],
    [undefined, 0, /missing or empty/],
  ];
  for (const [archive, cutAt, cause] of faults) {
    Object.assign(mirror, { archives: { PyPI: archive }, cutAt });
    const { message } = await updateAdvisories(path, mirror.url).catch((error) => error);
    expect(message).toMatch(cause);
    expect(message).toContain('stays in use');
    expect(await ids()).toEqual(['A-1']);
  }
  mirror.archives.PyPI = newer;
  await updateAdvisories(path, mirror.url);
  expect(await ids()).toEqual(['A-1', 'A-2']);
  expect(readdirSync(folder)).toEqual(['advisories.db']);
});

test('a folder with a damaged record is refused, and the record named', async () => {
  await expect(lookUp(makeFolder({ 'npm/A-1.json': '{"id":' }), new Set())).rejects.toThrow(
    /A-1.json: it is not valid JSON/,
  );
});
