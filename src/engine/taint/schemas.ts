// What an object's schema lets through: a field that must be a number, or one of a fixed set, carries no text.
import { maskOf } from '../models/kinds.ts';
import type { OperationSpec } from '../models/schema.ts';
import { modelPattern } from '../resolve/conditions.ts';
import { accompanies } from '../resolve/control-flow.ts';
import type { CallSite, Fn, Identity, Slot } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import type { CallPlaces } from './call-places.ts';
import { asNumber } from './scalars.ts';
import { treatment } from './treatment.ts';
import { CLEAN, treat, type Val } from './values.ts';

const PARSED = treatment({ cleared: maskOf('structure', 'mass_assignment') });

/** The fields of a `scalar` type among those that a schema's class declares, or that the call which made it was given. */
function declaredScalars({ program: { graph }, hierarchy, members }: Resolution, schema: Identity): string[] {
  const given = schema.kind === 'library' ? schema.site?.args[0] : undefined;
  const tables = schema.kind === 'instance' ? hierarchy.lineage(schema.of) : given ? graph.at(given.node) : [];
  const isScalar = (one: Identity): boolean => one.kind === 'library' && Boolean(one.state.option('scalar'));
  const holdsScalar = ({ node }: Slot): boolean => graph.at(node).length > 0 && graph.at(node).every(isScalar);
  const fields = tables.flatMap((table) => members.slotsIn(table));
  const others = new Set(fields.filter((field) => !holdsScalar(field)).map(({ key }) => key));
  return fields.map(({ key }) => key).filter((key) => !others.has(key));
}

type Rules = NonNullable<OperationSpec['rules']>;

const inAll = ([first = [], ...others]: string[][]): string[] =>
  first.filter((key) => others.every((other) => other.includes(key)));

function ruledScalars({ constants, places, members }: Resolution, site: CallSite, { at, scalar }: Rules): string[] {
  const isScalar = (name: string): boolean => {
    const field = at.map(({ root, steps }) => ({ root, steps: [...steps, { kind: 'field' as const, name }] }));
    return constants.itemsAt(site, field).some((rule) => modelPattern(scalar).test(String(rule)));
  };
  return inAll(
    places.identities(site, at).map((table) =>
      members
        .slotsIn(table)
        .map(({ key }) => key)
        .filter(isScalar),
    ),
  );
}

const validations = new WeakMap<Fn, { site: CallSite; keys: string[] }[]>();

/** The scalar fields by the rules that the function has already given to the same receiver, on every path. */
function earlierScalars(resolution: Resolution, use: CallSite): string[] {
  const { fn } = use;
  const made =
    validations.get(fn) ??
    [...fn.sites.values()].flatMap((site) =>
      site.effects.flatMap(({ operation }) =>
        operation?.rules?.at.every(({ root }) => root.kind === 'argument')
          ? [{ site, keys: ruledScalars(resolution, site, operation.rules) }]
          : [],
      ),
    );
  validations.set(fn, made);
  return made
    .filter(({ site }) => site.receiver === use.receiver && site.node < use.node)
    .filter(({ site }) => accompanies(fn.body, site.node - fn.base, use.node - fn.base))
    .flatMap(({ keys }) => keys);
}

function scalarKeys({ frame, site }: CallPlaces, { rules }: OperationSpec): string[] {
  const { resolution } = frame.context;
  if (rules) return [...ruledScalars(resolution, site, rules), ...earlierScalars(resolution, site)];
  return inAll(resolution.program.graph.at(site.receiver).map((schema) => declaredScalars(resolution, schema)));
}

/** Gives the input `of` as the schema passes it on: at `with`, or as the result. */
export function runShape(places: CallPlaces, spec: OperationSpec): void {
  const { frame, site } = places;
  const isResult = spec.of[0]?.root.kind === 'return';
  const read = places.read(spec.of) ?? CLEAN;
  const input = isResult ? read : treat(read, PARSED);
  const keys = scalarKeys(places, spec);
  let parsed: Val = input;
  if (spec.rules?.field && (site.kind === 'read' || site.args.length > 0)) {
    const field = site.kind === 'read' ? site.name : places.read(spec.rules.field)?.constant;
    if (keys.includes(String(field))) parsed = asNumber(frame, input);
  } else if (keys.length > 0) {
    parsed = frame.newObject(site.node, 'shape');
    frame.memory.spread(parsed, input);
    for (const key of keys) frame.memory.store(parsed, key, asNumber(frame, frame.memory.load(input, key)));
  }
  const [into] = spec.with;
  if (into) places.write(into, parsed);
  else places.result = parsed;
}
