// What a handler does, itself and through the functions that it calls.
import type { Effect } from '../models/library.ts';
import { calleesOf } from '../resolve/call-graph.ts';
import type { Fn } from '../resolve/entities.ts';
import { affords, type Context } from './context.ts';

export function reachOf(context: Context, start: Fn, depth: number): Fn[] {
  const depths = new Map([[start, depth]]);
  for (const [fn, left] of depths) {
    if (left === 0) continue;
    const callees = [...calleesOf(context.resolution, fn)];
    if (!affords(context, start, 1 + callees.length)) break;
    for (const callee of callees) if (!depths.has(callee)) depths.set(callee, left - 1);
  }
  return [...depths.keys()];
}

export const functionsWith = ({ resolution }: Context, isWanted: (effect: Effect) => unknown): Set<Fn> =>
  new Set(resolution.program.modelled.filter(({ effects }) => effects.some(isWanted)).map(({ fn }) => fn));

export const writesItself = (fn: Fn): boolean =>
  fn.sites.values().some(({ effects }) => effects.some(({ writes }) => writes));

export const writesData = (context: Context, fn: Fn): boolean => reachOf(context, fn, 3).some(writesItself);

export const readsData = (context: Context, start: Fn): boolean =>
  reachOf(context, start, 3).some((fn) =>
    fn.sites.values().some(({ effects }) => effects.some(({ source }) => source?.kind === 'stored')),
  );

export const isQuery = ({ writes, source, sink }: Effect): boolean =>
  Boolean(writes) || source?.kind === 'stored' || Boolean(sink?.some(({ kind }) => kind === 'sql_injection'));
