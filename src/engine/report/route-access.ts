// A route's row of the access map, as the scan reports it.

import type { Layer } from '../access/layers/layer.ts';
import type { Access } from '../access/map.ts';
import type { Span } from '../ir/file.ts';
import type { RouteAccess } from './result.ts';
import type { SourceText } from './source-text.ts';

const MAX_RECORDS = 12;
const MAX_NAME_LENGTH = 80;
/** Anything else that a caller is compared with may be a secret. */
const PLAIN_ROLE = /^[a-z][\w:.,* -]{0,79}$/i;
const KEYWORDS = /^(?:(?:export|default|public|private|protected|final|static|async|function|func|def|class|new) +)*/;

const DOUBTS = {
  unseen: 'is named like a guard, and its code is out of sight.',
  may_apply: 'turns some callers away, and may or may not apply to this route.',
  elsewhere: 'The app picks records by its callers, and none of its guards is in sight.',
  limit: 'A limit of the analysis left out some of its code.',
};

export function accessRow({ level, guards, doubt, records, events }: Access, text: SourceText): RouteAccess {
  const placeOf = (path: string, span: Span): { path: string; line: number } => ({
    path,
    line: text.region(path, span).line,
  });
  const nameOf = ({ fn, span, path, val }: Layer): string => {
    if (path) return path.replace(/^.*\//, '');
    const isDeclaration = span === val.cls?.info || span.start === val.code?.body.info.start;
    const written = text.slice(fn.file.path, span).slice(0, MAX_NAME_LENGTH).replace(KEYWORDS, '');
    const name = isDeclaration
      ? (val.code?.body.info.name ?? val.cls?.info.name)
      : /^(?:Depends\(|#\[|[@'"[(])*([\w$.\\:-]*)/.exec(written)?.[1];
    return name || 'anonymous';
  };
  const rows = records
    .filter(({ record, isFirst, action }) => record && (isFirst || action !== 'reads'))
    .map(({ record, action, ids, tie, call }) => ({
      name: record,
      action: action === 'reads' ? ('reads' as const) : ('writes' as const),
      picked_by: [...ids],
      tied_by: tie ?? null,
      ...placeOf(call.fn.file.path, call.span),
    }));
  const distinct = new Map(rows.map((row) => [`${row.name} ${row.action} ${row.picked_by} ${row.tied_by}`, row]));
  return {
    level,
    guards: guards.map(({ level: needs, role, fn, span, layer }) => ({
      name: layer ? nameOf(layer) : fn.body.info.name || 'anonymous',
      needs,
      role: role && PLAIN_ROLE.test(role) && !/\d{3}/.test(role) && !text.holdsSecret(fn.file.path, span) ? role : null,
      ...placeOf(layer?.path ?? fn.file.path, span),
    })),
    records: [...distinct.values()].sort((a, b) => b.picked_by.length - a.picked_by.length).slice(0, MAX_RECORDS),
    tested: [
      ...new Set(events.flatMap((event) => (event.kind === 'test' && event.isByCaller ? event.ids : []))),
    ].sort(),
    ...(doubt && {
      unknown_cause: doubt.why,
      unknown_because: doubt.layer ? `\`${nameOf(doubt.layer)}\` ${DOUBTS[doubt.why]}` : DOUBTS[doubt.why],
    }),
  };
}
