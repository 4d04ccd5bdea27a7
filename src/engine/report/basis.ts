// What tells a finding from its look-alikes, and what it depends on. Comparing scans rests on this.
import { hash } from 'node:crypto';
import { namesGate } from '../checks/words.ts';
import type { FileIR, Span } from '../ir/file.ts';
import { Op, Row } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import type { Fn } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { pathParameters } from '../routes/paths.ts';
import type { Route } from '../routes/route.ts';
import { type Flow, isShipped } from '../taint/solve.ts';
import { type Hop, hopsOf } from '../taint/trace.ts';
import type { Basis, Judged, Way } from './result.ts';
import { type FileOutline, firstFrom, type SourceText } from './source-text.ts';

export type Reach = Pick<Basis, 'ways' | 'files' | 'imports' | 'judged'>;

const IMPORTS_PER_FINDING = 64;
const CONTEXT_LENGTH = 48;
const MENTION_LENGTH = 80;
/** A few bits of a shorter secret's hash would narrow down guesses at it. */
const LONG_SECRET = 20;

const sha256 = (text: string): string => hash('sha256', text);
const digest = (...parts: string[]): string => sha256(JSON.stringify(parts)).slice(0, 12);

function remembered<Value>(cache: WeakMap<object, Value>, key: object, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as Value;
}

const bodies = new WeakMap<object, string>();
const literals = new WeakMap<object, Literal[]>();
const imports = new WeakMap<object, string[]>();

/** A function's code from its parameters on, so that its name and annotations are left out. */
function bodyOf({ file, body: { info } }: Fn, text: SourceText): string {
  return remembered(bodies, info, () => {
    const named = info.name ? text.slice(file.path, info).indexOf(`${info.name}(`) : -1;
    const start = named === -1 ? info.start : info.start + named + info.name.length;
    return digest(text.normalised(file, { start, end: info.end }));
  });
}

interface Literal extends Span {
  text: string;
}

function literalsOf({ file, body }: Fn, text: SourceText): Literal[] {
  return remembered(literals, body.info, () => {
    const found: Literal[] = [];
    for (let value = 0; value < body.size; value++) {
      const constant = body.op(value) === Op.Constant ? body.constant(value) : undefined;
      if (typeof constant !== 'string') continue;
      const span = body.span(value);
      if (!text.holdsSecret(file.path, span)) found.push({ ...span, text: constant.replace(/\s/g, '') });
    }
    return found.sort((a, b) => a.start - b.start);
  });
}

/** The fixed text that input is joined with. Names and layout do not enter it. */
function joinedText(hops: Hop[], text: SourceText): string {
  const parts = new Set<Literal>();
  for (const { kind, fn, span } of hops) {
    if (kind !== 'text' && kind !== 'through') continue;
    const all = literalsOf(fn, text);
    for (let at = firstFrom(all, span.start); (all[at]?.start ?? span.end) < span.end; at++)
      parts.add(all[at] as Literal);
  }
  const joined = [...parts].map((part) => part.text).join('');
  return joined && digest(joined);
}

function importsOf({ file, language: { linker } }: Fn): string[] {
  return remembered(imports, file, () => {
    const paths = namesIn(file, Op.Import)
      .flatMap((specifier) => linker.import(file, specifier))
      .concat(namesIn(file, Op.Name).flatMap((name) => linker.name(file, name)))
      .flatMap((target) => (target.kind === 'module' ? target.path : []));
    return [...new Set(paths)];
  });
}

function namesIn({ code, texts }: FileIR, op: Op): string[] {
  const names = new Set<string>();
  for (let row = 0; row < code.length; row += Row.size) {
    if (code[row + Row.op] === op) names.add(texts[code[row + Row.immediate] as number] ?? '');
  }
  return [...names];
}

/** Two levels, which reach a module behind its re-export. */
function importsNear({ program }: Resolution, fns: Fn[]): string[] {
  const near = new Set<string>();
  const add = (fn: Fn | undefined): void => {
    for (const path of fn ? importsOf(fn) : []) {
      if (near.size === IMPORTS_PER_FINDING) return;
      near.add(path);
    }
  };
  fns.forEach(add);
  for (const path of [...near]) add(program.modules.get(path));
  return [...near];
}

function filesOf(route: Route | undefined): string[] {
  if (!route) return [];
  const fns = [route.handler, ...route.chain, ...(route.registration ? [route.registration.site.fn] : [])];
  return [
    ...fns.map(({ file }) => file.path),
    ...[route.standsInAt?.path, route.describedIn].flatMap((path) => path ?? []),
  ];
}

function wayOf(route: Route | undefined, source: string, joined: string, text: SourceText): Way {
  if (!route) return { route: null, handler: '', guards: 0, source, text: joined };
  const { method, path, handler, middleware } = route;
  const name = handler.parent ? handler.body.info.name : '';
  const mentions = middleware.map(({ fn, span }) => text.slice(fn.file.path, span).slice(0, MENTION_LENGTH));
  return {
    route: `${method} ${path}`,
    handler: name ? digest(name) : bodyOf(handler, text),
    guards: mentions.filter(namesGate).length,
    source,
    text: joined,
  };
}

/** A path parameter goes by its position, since its name is a part of the route's path. */
function sourceOf({ ref, route }: Flow, parameter: string | null): string {
  const { kind = 'remote', in: location } = ref.location.source ?? {};
  const position = location === 'path' && route && parameter ? pathParameters(route.path).indexOf(parameter) : -1;
  const name = position === -1 ? parameter : `parameter ${position + 1}`;
  return [kind === 'remote' ? (location ?? 'request') : kind, name].filter(Boolean).join(' ');
}

function distinct(ways: Way[]): Way[] {
  const byKey = new Map(ways.map((way) => [JSON.stringify(way), way]));
  return [...byKey.keys()].sort().map((key) => byKey.get(key) as Way);
}

/** `flows` all end at one sink. */
export function reachOfFlows(
  resolution: Resolution,
  flows: Flow[],
  parameterOf: (flow: Flow) => string | null,
  text: SourceText,
): Reach {
  const shipped = flows.filter(isShipped);
  const crossed = new Map<string, Fn>();
  const files = new Set<string>();
  const ways = (shipped.length > 0 ? shipped : flows).map((flow) => {
    const hops = hopsOf(flow.ref.trace, limits.stepsPerFlow / 2);
    for (const { fn } of [flow.sink, ...hops]) crossed.set(fn.file.path, fn);
    for (const path of filesOf(flow.route)) files.add(path);
    return wayOf(flow.route, sourceOf(flow, parameterOf(flow)), joinedText(hops, text), text);
  });
  return {
    ways: distinct(ways),
    files: [...new Set([...crossed.keys(), ...files])].sort(),
    imports: importsNear(resolution, [...crossed.values()]).sort(),
  };
}

export function reachOfRoutes(routes: Route[], text: SourceText): Reach {
  return {
    ways: distinct(routes.map((route) => wayOf(route, '', '', text))),
    files: [...new Set(routes.flatMap(filesOf))].sort(),
  };
}

/** The stars in a quoted line already show a secret's length. */
export function judgedSecret(path: string, parts: Span[], text: SourceText): Judged {
  const secret = parts.map((part) => text.unmasked(path, part)).join('');
  const exact = sha256(secret);
  const value = `${secret.length} ${secret.length >= LONG_SECRET ? exact.slice(0, 2) : ''}`.trim();
  return { news: 'The secret has changed.', value, private_value: exact };
}

export function placeOf(
  fn: Fn | { file: FileOutline },
  span: Span,
  sink: string[],
  text: SourceText,
): Pick<Basis, 'sink' | 'body' | 'context'> {
  const before = { start: Math.max(0, span.start - 8 * CONTEXT_LENGTH), end: span.start };
  return {
    sink: digest(...sink),
    body: 'body' in fn && fn.parent ? bodyOf(fn, text) : '',
    context: digest(text.normalised(fn.file, before).slice(-CONTEXT_LENGTH)),
  };
}
