// A folder's canonical path ends without a separator, so as a prefix it also matches its siblings, such as `files-old`.
import { NONE, Op } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import type { Place } from '../models/place.ts';
import type { Node } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import type { CallPlaces } from './call-places.ts';

function endsInName(resolution: Resolution, node: Node, depth: number): boolean {
  if (node === NONE || depth > limits.constantDepth) return false;
  const fn = resolution.program.functionOf(node);
  const value = node - fn.base;
  const op = fn.body.op(value);
  const next = (from: Node | undefined = NONE): boolean => endsInName(resolution, from, depth + 1);
  if (op === Op.Typed || op === Op.Copy || op === Op.Result) return next(fn.base + fn.body.a(value));
  if (op === Op.ReadCell || op === Op.Name || op === Op.Import || op === Op.Load) {
    const [only, ...others] = resolution.constants.slotsRead(fn, value).flatMap(({ stores }) => stores);
    return others.length === 0 && next(only);
  }
  const site = fn.sites.get(value);
  if (site?.effects.some(({ tags }) => tags?.includes('canonical'))) return true;
  // Making text of a path adds nothing to it.
  const isText = site?.effects.some(({ operation }) => operation?.name === 'concat' && operation.with.length === 0);
  return Boolean(site && isText) && next(site?.args[0]?.node ?? site?.receiver);
}

export function isCanonical(places: CallPlaces, place: Place): boolean {
  const [only, ...others] = places.operands(place);
  return only !== undefined && others.length === 0 && endsInName(places.frame.context.resolution, only.node, 0);
}
