// What a unit's analysis shows that it could not see: handlers that no route leads to, and libraries with no model.
import { builtinModules } from 'node:module';
import { calleesOf } from '../resolve/call-graph.ts';
import { isSuperseded } from '../resolve/closure-copies.ts';
import type { Fn } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Resolution } from '../resolve/resolution.ts';
import type { Route } from '../routes/route.ts';
import { compareText } from './ids.ts';
import { callsGivenInput, readsRequest } from './input-spread.ts';
import { libraryPathOf } from './library-paths.ts';

const FEWEST_HANDLERS = 10;
const FEWEST_CALLS = 3;
const NAMED = 5;

/** The part of an import that names its package. A language's own library has none. */
const PACKAGES: Record<string, RegExp> = {
  javascript: /^(@[^/]+\/)?[^/.]+/,
  python: /^(?!(?:collections|datetime|enum|functools|itertools|math|operator|time|typing|warnings)\b)\w+/,
  go: /^[^/]+\.[^/]+(\/[^/.]+){1,2}/,
  java: /^(?!javax?\.|jakarta\.)[a-z]\w*(\.[a-z]\w*){1,2}/,
  php: /^(?!php\.)\w+\.\w+/,
};
const ONLY_REPORTS = /log|debug|error|exception|sentry|i18n|gettext/i;

function unrouted(resolution: Resolution, routes: Route[], readers: Fn[]): string[] {
  const reached = new Set(routes.flatMap(({ chain }) => chain));
  for (const fn of reached)
    for (const next of [...calleesOf(resolution, fn), ...fn.closures.values()]) reached.add(next);
  const lost = readers.filter((fn) => !reached.has(fn) && !fn.copies.some((copy) => reached.has(copy)));
  if (lost.length < FEWEST_HANDLERS || lost.length * 2 < readers.length) return [];
  const [example] = lost.map(({ file }) => file.path).sort();
  return [
    `${lost.length} functions read requests but lie on no route that was found (such as one in ${example}), so their findings have no route and their access is not checked.`,
  ];
}

function unmodelled(resolution: Resolution, readers: Fn[]): string[] {
  const byPackage = new Map<string, Fn[]>();
  for (const site of callsGivenInput(readers)) {
    const isKnownByNameAtMost = site.states.every(({ path }) => path.startsWith('any.'));
    const found = isKnownByNameAtMost && site.kind !== 'annotation' && libraryPathOf(resolution, site);
    const name = found && !ONLY_REPORTS.test(found.path) && PACKAGES[site.fn.file.language]?.exec(found.library)?.[0];
    if (name && !builtinModules.includes(name)) append(byPackage, name, site.fn);
  }
  const most = [...byPackage]
    .filter(([, calls]) => calls.length >= FEWEST_CALLS)
    .sort(([a, first], [b, second]) => second.length - first.length || compareText(a, b))
    .slice(0, NAMED)
    .map(([name, calls]) => `${name} (${calls.length})`);
  if (most.length === 0) return [];
  return [
    `Input goes into library calls that have no model, where a flaw would be missed: most in ${most.join(', ')}.`,
  ];
}

export function blindSpots(resolution: Resolution, routes: Route[]): string[] {
  const { modelled, functions } = resolution.program;
  const annotated = functions.filter((fn) =>
    [...fn.parameterSources.values()].some(({ spec }) => spec.kind === 'remote'),
  );
  const reading = modelled.filter((site) => site.kind !== 'annotation' && readsRequest(site)).map(({ fn }) => fn);
  const readers = [...new Set([...annotated, ...reading])].filter(
    (fn) => !fn.file.standing && !fn.file.isTemplate && !isSuperseded(fn),
  );
  return [...unrouted(resolution, routes, readers), ...unmodelled(resolution, readers)];
}
