// What a scan asks the analysis about vulnerable packages.

/** A module whose imports are wanted, with all below it. */
export interface Watched {
  language: string;
  /** In lower case. */
  module: string;
  /** The last names of the functions whose calls are wanted too. */
  calls: string[] | 'all';
}

/** `a/b.c()` is within `a`, `a/b`, `a/b.c` and itself. In lower case. */
export function enclosingNames(name: string): string[] {
  const folded = name.toLowerCase();
  return [...[...folded.matchAll(/[./(]/g)].map(({ index }) => folded.slice(0, index)), folded];
}

export const lastNameOf = (callee: string): string => /([^./()]*)(?:\(\))*$/.exec(callee)?.[1] ?? '';
