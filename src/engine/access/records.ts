// Which of the records that a request touches are tied to its caller.
import type { Event, Query } from './run/frame.ts';
import type { Place } from './run/outcomes.ts';

export interface Touch extends Query {
  /** `query`: the caller is a part of it, or of another by the same id. `test`: a comparison or a permission call. */
  tie: 'query' | 'test' | undefined;
  tiedAt: Place | undefined;
  /** The request picks it itself, and not through a field of an earlier record. */
  isFirst: boolean;
}

/** What an insert or a `save` names is stored, and not checked. */
export const onlyStores = ({ action, site }: Query): boolean => action === 'adds' || /^a?save/i.test(site.name);

export function recordsOf(events: Event[]): Touch[] {
  const queries = events.filter((event) => event.kind === 'query');
  const ties = new Map<string, Pick<Touch, 'tie' | 'tiedAt'>>();
  const checks = events.flatMap((event) =>
    event.kind === 'grant' || (event.kind === 'query' && onlyStores(event)) ? [] : event,
  );
  for (const check of checks.filter(({ isByCaller }) => isByCaller)) {
    const tiedAt = check.kind === 'query' ? check.site : check;
    for (const id of check.ids) if (!ties.has(id)) ties.set(id, { tie: check.kind, tiedAt });
  }
  // A child that is looked up under its parent, or compared with it, is tied as the parent is.
  for (const [id, tie] of ties) {
    for (const { ids } of checks.filter((check) => check.ids.includes(id)))
      for (const other of ids) if (!ties.has(other)) ties.set(other, tie);
  }
  const used = new Set<string>();
  return queries.map((query): Touch => {
    const isFirst = query.ids.every((id) => !used.has(id));
    for (const id of query.action === 'adds' ? [] : query.ids) used.add(id);
    if (query.isByCaller) return { ...query, isFirst, tie: 'query', tiedAt: query.site };
    const tie = query.ids.length > 0 ? [...query.ids, '*'].map((id) => ties.get(id)).find(Boolean) : undefined;
    return { ...query, isFirst, tie: tie?.tie, tiedAt: tie?.tiedAt };
  });
}
