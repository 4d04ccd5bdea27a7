import { expect, test } from 'vitest';
import { advisory } from '../../test/support/advisories.ts';
import { matchVersion } from './match.ts';
import { readOsvRecord } from './osv-record.ts';
import { versionOrders } from './versions/order.ts';

const read = (...records) => records.flatMap((record) => readOsvRecord(Buffer.from(JSON.stringify(record))));
const match = (version, ...records) =>
  matchVersion(
    'npm',
    version,
    read(...records).map((one) => one.advisory),
  );
const within = (id, events, rest = {}) =>
  advisory(id, 'npm', 'a', undefined, rest, { ranges: [{ type: 'SEMVER', events }] });

test.each([
  ['npm', '1.0.0-alpha 1.0.0-alpha.10 1.0.0 1.2 1.10.0'],
  ['Go', 'v0.0.0-20200101000000-abcdef012345 0.0.0-20210101000000-0bcdef012345 v0.1.0 2.0.0+incompatible'],
  ['PyPI', '1.0.dev1 1.0a1 1.0rc1 1.0 1.0.post1 1.10 1!0.1'],
  ['Packagist', '1.0.0-alpha2 v1.0.0-beta 1.0.0-RC2 1.0.0-RC10 1.0 1.0.0-p1 1.0.0.1 v1.10.0'],
  ['Maven', '1-alpha 1.0.0.M2 1.0.RC1 1-SNAPSHOT 1.0.0.RELEASE 1-sp 1-jre 1-1 1.0.1 1.9.10.8 1.10'],
])('%s orders its versions', (ecosystem, ascending) => {
  const versions = ascending.split(' ');
  expect(versions.every(versionOrders[ecosystem].has)).toBe(true);
  expect(versions.toReversed().sort(versionOrders[ecosystem].compare)).toEqual(versions);
});

test.each([
  [[{ introduced: '1.0.0' }, { fixed: '1.2.0' }], '1.0.0 1.1.9', '0.9.0 1.2.0'],
  [[{ introduced: '0' }, { last_affected: '1.2.0' }], '0.0.0-a 1.2.0', '1.2.1'],
  [[{ introduced: '1.2.0' }, { last_affected: '1.2.0' }], '1.2.0', '1.1.0 1.2.1'],
  [
    [{ fixed: '2.1.0' }, { introduced: '2.0.0' }, { fixed: '1.1.0' }, { introduced: '0' }],
    '1.0.0 2.0.5',
    '1.5.0 2.1.0',
  ],
  [[{ introduced: '0' }, { fixed: '2.0.0' }, { introduced: '2.0.0' }], '2.0.0 9.0.0', 'main'],
  [[{ introduced: '0' }, { limit: '2.0.0' }], '1.9.0', '2.0.0'],
])('the range %j', (events, inside, outside) => {
  const affected = `${inside} ${outside}`
    .split(' ')
    .filter((version) => match(version, within('A', events)).flaws.length > 0);
  expect(affected).toEqual(inside.split(' '));
});

test('aliases merge, withdrawn records are left out, and the fix clears every flaw that has one', () => {
  const { flaws, fixedIn } = match(
    '1.0.0',
    advisory('GHSA-1', 'npm', 'a', '1.1.0', { aliases: ['CVE-2030-1'] }),
    advisory('OTHER-1', 'npm', 'a', '1.1.0', { aliases: ['OTHER-2'] }),
    advisory('OTHER-2', 'npm', 'a', '1.1.0', { aliases: ['CVE-2030-1'] }),
    within('GHSA-2', [{ introduced: '0' }, { fixed: '1.0.5' }, { introduced: '1.1.0' }, { fixed: '1.1.2' }]),
    advisory('GHSA-3', 'npm', 'a'),
    advisory('GHSA-4', 'npm', 'a', '3.0.0', { withdrawn: '2030-02-01T00:00:00Z' }),
  );
  expect(flaws.map(({ id, aliases, fixedIn }) => [id, aliases, fixedIn]).sort()).toEqual([
    ['CVE-2030-1', ['GHSA-1', 'OTHER-1', 'OTHER-2'], '1.1.0'],
    ['GHSA-2', [], '1.0.5'],
    ['GHSA-3', [], null],
  ]);
  expect(fixedIn).toBe('1.1.2');
});

test.each([
  ['CVSS_V3', 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H', 'Critical'],
  ['CVSS_V3', 'CVSS:3.0/AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N', 'Medium'],
  ['CVSS_V4', 'CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:N/VI:N/VA:H/SC:N/SI:N/SA:N', 'High'],
  ['CVSS_V3', 'nonsense', null],
])('%s %s is rated %s', (type, score, rating) => {
  const [{ advisory: one }] = read(
    advisory('A', 'npm', 'a', '1.0.0', { database_specific: null, severity: [{ type, score }] }),
  );
  expect(one.rating).toBe(rating);
});
