// What the check of dependencies could not tell, in sentences for a report and as what it must not close.
import { ageInDays, STALE_AFTER_DAYS } from '../../advisories/advisory.ts';
import { fileRow, type Part, someOf } from '../report/part.ts';
import type { Inventory } from './inventory.ts';
import type { Matches } from './match-packages.ts';

const cap = 'vulnerable_dependency';

const sentence = (names: string[], say: (list: string) => string): string[] =>
  names.length > 0 ? [say(someOf([...new Set(names)]))] : [];

/** What a list of packages lacks. */
export function inventoryGaps({ shortfalls, unsupported, unreadable }: Inventory): string[] {
  const pathsWhere = (hasUnknown: boolean): string[] =>
    shortfalls.filter(({ unknown }) => unknown.length > 0 === hasUnknown).map(({ path }) => path);
  return [
    ...unreadable.map(({ path, cause }) => `${path} could not be read: ${cause}.`),
    ...sentence(
      pathsWhere(true),
      (paths) => `Only a lockfile or a build tool could tell some of the versions in ${paths}.`,
    ),
    ...sentence(pathsWhere(false), (paths) => `Indirect dependencies may be missing from ${paths}.`),
    ...sentence(unsupported, (paths) => `Assayer does not read the dependencies in ${paths}.`),
  ];
}

export function statementsOf(inventory: Inventory, { facts, unordered }: Matches): Omit<Part, 'findings'> {
  const uncovered = [...new Set(inventory.packages.map(({ ecosystem }) => ecosystem))].filter(
    (ecosystem) => !facts.records[ecosystem],
  );
  const age = ageInDays(facts);
  const isStale = age > STALE_AFTER_DAYS && inventory.packages.length > 0 && facts.updated_at > 0;
  return {
    files: [
      ...inventory.read.map((path) => fileRow(path)),
      ...inventory.unreadable.map(({ path, cause }) => fileRow(path, cause)),
    ],
    unchecked: [
      ...(isStale ? [`The advisories are ${age} days old, so newer flaws in dependencies are missing.`] : []),
      ...sentence(
        uncovered,
        (names) => `There are no advisories for ${names}, so those dependencies were not checked.`,
      ),
      ...inventoryGaps(inventory),
      ...sentence(
        unordered.map(({ name, version }) => `${name} ${version}`),
        (names) => `These versions cannot be compared with their advisories: ${names}.`,
      ),
    ],
    unjudged: [
      ...uncovered.map((ecosystem) => ({ cap, ecosystem })),
      ...unordered.map(({ ecosystem, name }) => ({ cap, ecosystem, name })),
      // What a deleted lockfile pinned may still be installed, through any of its manifest's packages.
      ...inventory.shortfalls.map(({ path, ecosystem, unknown }) => ({ cap, ecosystem, manifest: path, unknown })),
    ],
  };
}
