// Lets a thread give up an analysis whose answer is no longer wanted. Analysis never yields, so it has to ask.

let isUnwanted = (): boolean => false;

/** Holds for this thread. */
export function interruptWhen(test: () => boolean): void {
  isUnwanted = test;
}

export function stopIfUnwanted(): void {
  if (isUnwanted()) throw new Error('The analysis was stopped.');
}
