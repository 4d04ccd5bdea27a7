// The calls that read or write records, and which record each is on.
import { wordsOf } from '../../checks/words.ts';
import { NONE, Op, type Value } from '../../ir/instructions.ts';
import { textOf } from '../../resolve/constants.ts';
import type { CallSite } from '../../resolve/entities.ts';
import type { Resolution } from '../../resolve/resolution.ts';
import { classOf } from '../../routes/handlers.ts';
import { spelling } from '../vocabulary.ts';
import type { Frame, Query } from './frame.ts';
import { has, Is, type Val } from './values.ts';

const TABLE = /\b(?:from|update|into)\s+[`"[]?(?:\w+\.)?(\w+)/i;
/** The names that ORMs give their methods, for one that no model or no type is known of. */
const BY_NAME =
  /^(?:(?:find|select|delete|update|remove|destroy)(?:One|First|Unique|Many|All)?(?:By[A-Z]\w*|OrFail|OrThrow)|(?:find|delete|update)(?:One|First|Unique|Many|All)|getById|filter_by|(?:get|first)_or_404|(?:select|delete|update)(?:From|Table))$/;
const ADDS = /^(?:a?create|insert|add|persist|build|bulk_?create|(?:first|get|find)_?or_?create)/i;
const CHANGES = /^(?:a?update|a?delete|remove|destroy|a?save)/i;
const PLUMBING =
  /^(?:this|self|db|database|conn|connection|session|tx|trx|prisma|models?|objects|query|em|manager|entity_manager|client|pool|knex|orm|store|base|repo|repository|dao|mapper|cursor|cur|stmt|statement|builder|qb|collection|engine|sess|[a-z]|)$/;
const SUFFIX =
  /(?:_(?:repository|repo|mapper|dao|model|service|store|collection|col|table|entity|queries|impl|schema))+$/;
const GRANT = /^(?:is_)?(?:admin|superuser|super_admin|staff)$|^roles?$/;

export function recordNamed(name: string): string {
  const words = wordsOf(name).replace(SUFFIX, '');
  return PLUMBING.test(words) ? '' : words.replace(/ies$/, 'y').replace(/(?<![su])s$/, '');
}

function tableIn({ constants }: Resolution, { args }: CallSite): string | undefined {
  const texts = args.slice(0, 2).flatMap(({ node }) => (node === NONE ? [] : constants.of(node).map(textOf)));
  return texts.map((text) => TABLE.exec(text)?.[1]).find(Boolean);
}

function classIn({ program }: Resolution, { args: [first], fn }: CallSite): string | undefined {
  const held = first ? program.graph.at(first.node) : [];
  const isFilled = fn.language.traits.structuralInterfaces;
  return held.flatMap((one) => (one.kind === 'class' || isFilled ? (classOf(one)?.info.name ?? []) : []))[0];
}

/** The model, table or repository that a call is on. Empty when it is on any. */
export function recordOf(resolution: Resolution, site: CallSite): string {
  const { fn } = site;
  const { body, base, sites } = fn;
  let nearest = '';
  let isCallee = false;
  for (let value = site.node - base; value !== NONE; value = body.a(value)) {
    const step = sites.get(value);
    const op = body.op(value);
    if (step?.kind === 'call') {
      const [table] = /^(?:table|from|collection|model|selectFrom|deleteFrom|updateTable|knex|db)$/i.test(
        spelling(fn, value),
      )
        ? step.args.slice(0, 1).flatMap(({ node }) => resolution.constants.of(node).map(textOf))
        : [];
      const [inner] = step.args.flatMap(({ node }) => sites.get(node - base) ?? []);
      const built = inner && step.effects.length > 0 && /^exec|^scalar/.test(step.name) && recordOf(resolution, inner);
      const named =
        tableIn(resolution, step) ?? classIn(resolution, step) ?? (/^\w+$/.test(table ?? '') ? table : built);
      if (named) return recordNamed(named);
    } else if (op === Op.Load || op === Op.Name || op === Op.ReadCell || op === Op.Parameter) {
      if (!isCallee) nearest ||= recordNamed(spelling(fn, value));
    }
    isCallee = op === Op.Call;
    if (op === Op.ReadCell || op === Op.Name || op === Op.Parameter || op === Op.Constant) break;
  }
  return nearest;
}

export function actionOf(resolution: Resolution, site: CallSite, name: string): Query['action'] | undefined {
  const { effects, renders, targets } = site;
  const writes = effects.some((effect) => effect.writes);
  const isStatement = effects.some(({ sink }) => sink?.some(({ kind }) => kind === 'sql_injection'));
  const isMapped = renders !== undefined && targets.length > 0;
  const reads = effects.some(({ source, outbound }) => source?.kind === 'stored' && !outbound);
  if (!writes && !reads && !isStatement && !isMapped && !BY_NAME.test(name)) return undefined;
  const texts = [site, ...(isMapped ? (targets[0]?.annotations ?? []) : [])].flatMap(({ args }) =>
    args.slice(0, 1).flatMap(({ node }) => (node === NONE ? [] : resolution.constants.of(node).map(textOf))),
  );
  if (ADDS.test(name) && !/query/i.test(name)) return 'adds';
  if (texts.some((text) => /^\s*insert\b/i.test(text))) return 'adds';
  return writes || CHANGES.test(name) || texts.some((text) => /^\s*(?:update|delete)\b/i.test(text))
    ? 'changes'
    : 'reads';
}

export function noteGrant(frame: Frame, at: Value, field: string, val: Val): void {
  if (val.part !== undefined && !has(val, Is.stored | Is.caller) && !val.fields && GRANT.test(wordsOf(field)))
    frame.note({ kind: 'grant', field, ...frame.placeOf(at) });
}
