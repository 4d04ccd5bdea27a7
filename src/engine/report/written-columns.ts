// Input through the database. Most stored values in a query or an address are the app's own, so one counts only when a
// route that writes takes a parameter named as its column is.
import type { Context } from '../checks/context.ts';
import { argumentsPassed, containerOf, namesOf, originsOf } from '../checks/origins.ts';
import { Op } from '../ir/instructions.ts';
import { BY_WRITTEN_COLUMN, maskOf } from '../models/kinds.ts';
import type { Flow } from '../taint/solve.ts';
import { NOT_TEXT } from './confidence.ts';
import type { ScanRoute } from './result.ts';

const plain = (name: string): string => name.replace(/^.*\.|[_-]/g, '').toLowerCase();

/** The first route that takes each name as free text. */
function writersOf(routes: ScanRoute[]): Map<string, string> {
  const writers = new Map<string, string>();
  for (const { method, path, parameters } of routes.filter(({ writes }) => writes)) {
    for (const { name, location, type = 'string', format } of parameters) {
      const isText = type === 'string' && format !== 'uuid' && format !== 'enum' && !NOT_TEXT.test(name);
      if (isText && ['body', 'form', 'query'].includes(location) && !writers.has(plain(name)))
        writers.set(plain(name), `${method} ${path}`);
    }
  }
  return writers;
}

/** A model may give all the fields of a row as one value. The code before the sink then says which it read. */
function columnsOf(context: Context, { ref: { location }, sink: { site, spec } }: Flow): string[] {
  if (location.parent?.source && /^\w/.test(location.key)) return [location.key];
  const given = site ? context.resolution.places.values(site, spec.at) : [];
  return originsOf(context, given, argumentsPassed)
    .filter((origin) => origin.fn.body.op(origin.value) === Op.Load || containerOf(context, origin).length > 0)
    .flatMap((origin) => namesOf(context, origin).slice(0, 1));
}

export function withWrittenColumns(context: Context, routes: ScanRoute[], flows: Flow[]): Flow[] {
  const writers = writersOf(routes);
  return flows.flatMap((flow) => {
    if (flow.ref.location.source?.kind !== 'stored' || !(BY_WRITTEN_COLUMN & maskOf(flow.sink.spec.kind))) return flow;
    const column = writers.size > 0 && columnsOf(context, flow).find((name) => writers.has(plain(name)));
    return column ? { ...flow, written: { column, by: writers.get(plain(column)) as string } } : [];
  });
}
