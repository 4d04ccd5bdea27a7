import type { Value } from '../ir/instructions.ts';
import type { CallSite, Fn } from '../resolve/entities.ts';

/** An instruction that writes, or of which nothing shows that it only reads. */
export interface Cause {
  kind: 'writes' | 'unknown';
  fn: Fn;
  value: Value;
}

export const causeAt = ({ fn, node }: CallSite, kind: Cause['kind']): Cause => ({ kind, fn, value: node - fn.base });

/** The first that writes, or else the first. */
export function gravest<Each extends Pick<Cause, 'kind'>>(causes: Each[]): Each | undefined {
  return causes.find(({ kind }) => kind === 'writes') ?? causes[0];
}
