import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { type Header, pack } from 'tar-stream';
import { describe, expect, it } from 'vitest';
import { describeWithPrograms } from '../../test/support/programs.ts';
import { readTar } from './extract.ts';
import { fitsUstar, packUstar } from './ustar.ts';

const file = (path: string, text = 'x') => ({ path, bytes: Buffer.from(text), executable: false });

describeWithPrograms(['tar'], 'packUstar, read by the system tar', () => {
  it.each(['a.js', 'dossier été/naïve 文.js', `${'d'.repeat(155)}/${'f'.repeat(100)}`, `${'é'.repeat(60)}/a.js`])(
    'stores %s without an extension header',
    (path) => {
      const archive = packUstar([file(path, 'content')]);
      expect(archive.toString('latin1', 257, 265)).toBe('ustar\u000000');
      expect(archive).toHaveLength(4 * 512);
      expect(execFileSync('tar', ['-xOf', '-', path], { input: archive }).toString()).toBe('content');
    },
  );
});

describe('packUstar', () => {
  it('gives the same bytes in any order, and they read back whole', async () => {
    const entry = fc.record({
      path: fc.stringMatching(/^([a-zé ]{1,25}\/){0,3}[a-z]{1,20}$/),
      bytes: fc.uint8Array({ maxLength: 1100, size: 'max' }).map((bytes) => Buffer.from(bytes)),
      executable: fc.boolean(),
    });
    await fc.assert(
      fc.asyncProperty(fc.uniqueArray(entry, { selector: ({ path }) => path }), async (entries) => {
        const archive = packUstar(entries);
        expect(packUstar(entries.toReversed()).equals(archive)).toBe(true);
        expect(new Set(await readTar(archive))).toEqual(new Set(entries));
      }),
      { seed: 4, numRuns: 40 },
    );
  });

  it.each(['f'.repeat(101), `${'d'.repeat(156)}/f`, `d/${'é'.repeat(51)}`])(
    'refuses a path that does not fit',
    (path) => {
      expect(fitsUstar(path)).toBe(false);
      expect(() => packUstar([file(path)])).toThrow('too long');
    },
  );
});

describe('readTar', () => {
  async function archiveWith(header: Partial<Header> & { name: string }) {
    const writer = pack();
    writer.entry({ name: 'repro.sh' }, 'true');
    writer.entry(header, '');
    writer.finalize();
    const chunks = [];
    for await (const chunk of writer) chunks.push(chunk);
    return Buffer.concat(chunks);
  }

  it.each([
    [{ name: '../out' }, '".." component'],
    [{ name: 'a/../b' }, '".." component'],
    [{ name: 'a\\..\\..\\b' }, '".." component'],
    [{ name: `${'x'.repeat(200)}/../../out` }, '".." component'],
    [{ name: '/out' }, 'absolute path'],
    [{ name: 'C:\\out' }, 'absolute path'],
    [{ name: 'l', type: 'symlink', linkname: 'repro.sh' }, 'is a link'],
    [{ name: 'l', type: 'link', linkname: 'repro.sh' }, 'is a link'],
    [{ name: 'p', type: 'fifo' }, 'neither a file nor a folder'],
  ])('refuses %j', async (header, cause) => {
    await expect(readTar(await archiveWith(header))).rejects.toThrow(cause);
  });

  it('takes dots that are part of a name', async () => {
    expect((await readTar(await archiveWith({ name: 'pages/[...slug]..js' })))[1].path).toBe('pages/[...slug]..js');
  });

  it('refuses a cut archive', async () => {
    await expect(readTar(packUstar([file('a', 'x'.repeat(900))]).subarray(0, 700))).rejects.toThrow();
  });
});
