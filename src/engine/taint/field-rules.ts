// Rules that a library's middleware applies to one field of a request, such as `param('id').isInt()`,
// and the types in a route's schema.
import { limits } from '../ir/limits.ts';
import { NEEDS_TEXT } from '../models/kinds.ts';
import type { Effect } from '../models/library.ts';
import type { Step } from '../models/place.ts';
import type { CallSite, Node } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import type { Route } from '../routes/route.ts';
import type { Location } from './locations.ts';
import type { Sink } from './summary.ts';
import { Flag } from './treatment.ts';
import type { Ref } from './values.ts';

type Rule = NonNullable<Effect['rule']>;

const rulesAt = ({ effects }: CallSite): Rule[] => effects.flatMap(({ rule }) => rule ?? []);

function fieldOf(location: Location): string {
  const keys: string[] = [];
  for (let step = location; step.parent?.source; step = step.parent) keys.unshift(step.key);
  return keys.join('.');
}

/** Whether the route's schema, whichever way it was built, makes this input a number or a flag. */
export function schemaForbidsText(
  { places, constants }: Resolution,
  route: Route,
  location: Location,
  sink: Sink,
): boolean {
  const { site, spec } = route.registration ?? {};
  const part = location.source?.in;
  const schema = part && spec?.schemas?.[part];
  if (!site || !schema || !(sink.mask & NEEDS_TEXT)) return false;
  if (spec?.skipsSchemas && places.values(site, spec.skipsSchemas).length > 0) return false;
  const names = [
    ...fieldOf(location)
      .split('.')
      .flatMap((key) => ['properties', key]),
    'type',
  ];
  return schema.some(({ root, steps: toSchema }) => {
    const steps = [...toSchema, ...names.map((name): Step => ({ kind: 'field', name }))];
    const isOne = (_: Step, index: number): boolean =>
      places.identities(site, [{ root, steps: steps.slice(0, index) }]).length === 1;
    const types = steps.every(isOne) ? constants.itemsAt(site, [{ root, steps }]) : [];
    return types.length > 0 && types.every((type) => type === 'integer' || type === 'number' || type === 'boolean');
  });
}

export class FieldRules {
  private readonly resolution: Resolution;
  private readonly isUsed: boolean;

  constructor(resolution: Resolution) {
    this.resolution = resolution;
    this.isUsed = resolution.program.modelled.some(({ effects }) => effects.some(({ rule }) => rule));
  }

  /** Whether the route's rules leave this input none of the text that the sink needs. */
  excludes(route: Route, { location, treatment }: Ref, sink: Sink): boolean {
    if (!this.isUsed || !(sink.mask & NEEDS_TEXT)) return false;
    // A failed rule stops nothing by itself.
    const isEnforced = (treatment.flags & Flag.rulesHeld) !== 0;
    return route.middleware
      .flatMap(({ node }) => (node === undefined ? [] : [node, ...this.resolution.places.elements(node)]))
      .some((node) => {
        const chain = this.chainAt(node);
        const steps = chain.flatMap(rulesAt).map(({ does }) => does);
        // A framework may parse the query anew at each read, as Express 5 does, and so lose a conversion.
        const isConverted = steps.includes('converts') && location.source?.in !== 'query';
        const holds = isConverted || (isEnforced && steps.includes('tests'));
        return holds && !steps.includes('loosens') && chain.some((site) => this.selects(site, location));
      });
  }

  private selects(site: CallSite, location: Location): boolean {
    const { source } = location;
    return rulesAt(site).some(
      ({ field, in: parts }) =>
        field &&
        parts?.includes(source?.in ?? '') &&
        this.resolution.constants.itemsAt(site, field).includes(fieldOf(location)),
    );
  }

  /** The calls that built a value, last first; none if it may be one of several. */
  private chainAt(node: Node): CallSite[] {
    const chain: CallSite[] = [];
    for (let at = node; chain.length < limits.identitiesPerValue; ) {
      const [only, ...others] = this.resolution.program.graph.at(at);
      if (only?.kind !== 'library' || !only.site || others.length > 0) return [];
      chain.push(only.site);
      if (rulesAt(only.site).some(({ field }) => field)) return chain;
      at = only.site.receiver;
    }
    return [];
  }
}
