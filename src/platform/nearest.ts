function editDistance(left: string, right: string): number {
  let row = Array.from({ length: right.length + 1 }, (_, index) => index);
  for (const [leftIndex, letter] of [...left].entries()) {
    const next = [leftIndex + 1];
    for (let index = 0; index < right.length; index++) {
      const replace = (row[index] ?? 0) + (letter === right[index] ? 0 : 1);
      next.push(Math.min(replace, (row[index + 1] ?? 0) + 1, (next[index] ?? 0) + 1));
    }
    row = next;
  }
  return row[right.length] ?? 0;
}

/** The choice that a mistyped word most likely meant. */
export function nearest(word: string, choices: string[]): string | undefined {
  const typed = word.slice(0, 100).toLowerCase();
  return choices.toSorted((a, b) => editDistance(typed, a) - editDistance(typed, b))[0];
}
