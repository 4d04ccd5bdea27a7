import type { SinkContext, SinkSpec } from '../models/schema.ts';
import type { Resolution } from '../resolve/resolution.ts';

const usesMysql = new WeakMap<Resolution, boolean>();

/** A library that serves any database is taken to speak MySQL in a program that connects to it. */
export function contextOf(resolution: Resolution, { kind, context, option }: SinkSpec): SinkContext | undefined {
  if (option) return 'option';
  if (context || kind !== 'sql_injection') return context;
  const isMysql =
    usesMysql.get(resolution) ??
    resolution.program.modelled.some(({ effects }) => effects.some(({ marks }) => marks === 'mysql'));
  usesMysql.set(resolution, isMysql);
  return isMysql ? 'mysql' : undefined;
}
