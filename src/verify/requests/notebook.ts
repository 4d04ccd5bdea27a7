// What a run has learnt of the app's routes. Unlike remembered replies, it still holds after a reset.
import type { Endpoint } from '../../contract/surface.ts';
import type { Target } from '../../target/target.ts';
import type { Complaint } from './complaints.ts';

export interface RouteNotes {
  /** What the app said of earlier requests, in order. */
  complaints: Complaint[];
  /** Whether it is served with a slash at the end; undefined until that was tried. */
  endsInSlash?: boolean;
  /** The answer to the best request that was built for it. */
  answer?: { status: number; isValid: boolean; isDenied: boolean };
}

const notebooks = new WeakMap<Target, Map<string, RouteNotes>>();

export function notesOn(
  target: Target,
  { method, origin, path }: Pick<Endpoint, 'method' | 'origin' | 'path'>,
): RouteNotes {
  const notebook = notebooks.get(target) ?? new Map<string, RouteNotes>();
  const key = `${method} ${origin}${path}`;
  const notes = notebook.get(key) ?? { complaints: [] };
  notebooks.set(target, notebook.set(key, notes));
  return notes;
}

const landings = new WeakMap<Target, Map<string, URL>>();

/** Keeps where a route first sent on a request that it accepted. No link may lead to that page. */
export function noteLanding(target: Target, { method, path }: Endpoint, next: URL): void {
  const known = landings.get(target) ?? new Map<string, URL>();
  landings.set(target, known);
  if (target.gate.scope.origins.includes(next.origin) && !known.has(`${method} ${path}`))
    known.set(`${method} ${path}`, next);
}

export function landingsOf(target: Target): URL[] {
  return [...(landings.get(target)?.values() ?? [])];
}
