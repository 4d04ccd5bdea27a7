// Spring Security's rules by path, and the filters, interceptors and aspects that a Java app puts before its routes.
import { sourceAt } from '../../checks/context.ts';
import type { CallSite, Cls, Fn } from '../../resolve/entities.ts';
import { append } from '../../resolve/hierarchy.ts';
import { isTestCode } from '../../resolve/test-paths.ts';
import { classOf } from '../../routes/handlers.ts';
import type { Route } from '../../routes/route.ts';
import { isOrdinary } from '../fields.ts';
import { matchesAntPattern } from '../path-patterns.ts';
import type { Runner } from '../run/frame.ts';
import { needOfExpression } from '../run/modelled-calls.ts';
import { LOGIN, type Need, UNKNOWN } from '../run/values.ts';
import { spelling } from '../vocabulary.ts';
import { type Central, chainedOnto, functionLayer, type Layer, textsOf } from './layer.ts';

const MATCHES = /^(?:(?:request|ant|mvc|path|regex)Matchers|anyRequest|anyExchange)$/;
const SCOPES = /^(?:securityMatcher|antMatcher|mvcMatcher|requestMatcher)$/;
const DECIDES =
  /^(?:permitAll|anonymous|authenticated|fullyAuthenticated|rememberMe|denyAll|access|has(?:Any)?(?:Role|Authority))$/;
const METHOD = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;

type Patterns = (string | undefined)[];

function patternsOf(runner: Runner, site: CallSite): Patterns {
  // These are no Ant patterns, so they may cover any route.
  if (site.name === 'regexMatchers') return [undefined];
  return site.args.flatMap((arg) => {
    const made = site.fn.sites.get(arg.node - site.fn.base);
    const name = spelling(site.fn, arg.node - site.fn.base);
    if (METHOD.test(name)) return [name];
    // Static files and the actuator are no routes of the app's.
    if (
      /^(?:PathRequest|EndpointRequest)\b/.test(
        sourceAt(runner.context, site.fn, site.fn.body.span(arg.node - site.fn.base)),
      )
    )
      return ['/\0'];
    return made && /Matchers?$|^(?:pattern|asList|of)$/.test(name)
      ? patternsOf(runner, made)
      : textsOf(runner, { args: [arg] });
  });
}

/** Undefined when a pattern that is not constant may match. */
function covers(patterns: Patterns, { method, path, handler }: Route): boolean | undefined {
  const context = handler.language.linker.deployment?.contextPath?.(handler.file) ?? '';
  const within = context.length > 1 && path.startsWith(context) ? path.slice(context.length) : path;
  const methods = patterns.filter((each) => METHOD.test(each ?? ''));
  if (methods.length > 0 && !methods.includes(method === 'ANY' ? 'GET' : method)) return false;
  const paths = patterns.filter((each) => !methods.includes(each));
  if (paths.length === 0 || paths.some((each) => each?.startsWith('/') && matchesAntPattern(each, within))) return true;
  return paths.every((each) => each?.startsWith('/')) ? false : undefined;
}

interface Rule {
  site: CallSite;
  patterns: Patterns;
  /** Null admits everyone; undefined is left to code. */
  need: Need | null | undefined;
}

function needOf(runner: Runner, site: CallSite): Rule['need'] {
  const roles = textsOf(runner, site);
  if (/^(?:permitAll|anonymous)$/.test(site.name)) return null;
  if (site.name === 'access') return roles[0]?.includes('(') ? needOfExpression(roles[0]) : undefined;
  if (/uthenticated|rememberMe/.test(site.name) || roles.some((role) => isOrdinary(role ?? ''))) return LOGIN;
  return { level: 'privileged', role: roles.filter(Boolean).join(', ') || undefined };
}

const outermost = (fn: Fn): Fn => (fn.owner || !fn.parent?.parent ? fn : outermost(fn.parent));

function securityRules(runner: Runner, sites: CallSite[]): Central {
  const chains = new Map<Fn, Rule[]>();
  const ignored: Patterns[] = [];
  for (const site of sites.filter(({ name }) => MATCHES.test(name))) {
    const [next] = chainedOnto(site);
    const before = site.fn.sites.get(site.receiver - site.fn.base);
    if (before?.name === 'ignoring') ignored.push(patternsOf(runner, site));
    else if (next && DECIDES.test(next.name))
      append(chains, outermost(site.fn), {
        site: next,
        patterns: patternsOf(runner, site),
        need: needOf(runner, next),
      });
  }
  const orderOf = (fn: Fn): number => {
    const order = [...fn.annotations, ...(fn.owner?.annotations ?? [])].map((site) =>
      sourceAt(runner.context, site.fn, site.span),
    );
    return Number(/@Order\((\d+)/.exec(order.join())?.[1] ?? Infinity);
  };
  const scoped = [...chains]
    .map(([fn, rules]) => ({
      rules: rules.sort((a, b) => a.site.span.end - b.site.span.end),
      scope: sites
        .filter((site) => site.fn === fn && SCOPES.test(site.name))
        .flatMap((site) => patternsOf(runner, site)),
      order: orderOf(fn),
    }))
    .sort((a, b) => a.order - b.order || b.scope.length - a.scope.length);
  return (route) => {
    if (ignored.some((patterns) => covers(patterns, route))) return [];
    // Of several apps in one repo, a route belongs to the one whose sources it shares.
    const module = (path: string): string => path.split(/(?:^|\/)src\//)[0] ?? '';
    const near = scoped.filter(
      ({ rules }) => module(rules[0]?.site.fn.file.path ?? '') === module(route.handler.file.path),
    );
    // Which of several apps a route belongs to is then not known.
    const [any] =
      near.length === 0 && new Set(scoped.map(({ rules }) => module(rules[0]?.site.fn.file.path ?? ''))).size > 1
        ? scoped
            .flatMap(({ rules }) => rules)
            .filter(({ need, patterns }) => need !== null && covers(patterns, route) !== false)
        : [];
    if (any) return [{ val: UNKNOWN, need: LOGIN, isDoubtful: true, fn: any.site.fn, span: any.site.span }];
    const chain = (near.length > 0 ? near : scoped).find(({ scope }) => covers(scope, route) !== false);
    const rules = chain?.rules.filter(({ patterns }) => covers(patterns, route) !== false) ?? [];
    const sure = rules.findIndex(({ patterns }) => covers(patterns, route));
    const possible = sure === -1 ? rules : rules.slice(0, sure + 1);
    const rule = possible.findLast(({ need }) => need !== null);
    if (!rule || !chain) return [];
    const isDoubtful =
      sure === -1 ||
      !covers(chain.scope, route) ||
      possible.some(({ need }) => need?.level !== rule.need?.level || !need);
    const { fn, span, name } = rule.site;
    const start = span.start + Math.max(0, sourceAt(runner.context, fn, span, span.end).lastIndexOf(name));
    return [{ val: UNKNOWN, need: rule.need ?? LOGIN, isDoubtful, fn, span: { start, end: span.end } }];
  };
}

const classLayer = (cls: Cls): Layer => ({ val: { ...UNKNOWN, cls }, fn: cls.scope, span: cls.info });

function interceptors(runner: Runner, sites: CallSite[]): Central {
  const { graph } = runner.context.resolution.program;
  const added = sites
    .filter(({ name, args }) => name === 'addInterceptor' && args.length === 1)
    .map((site) => {
      const chain = chainedOnto(site);
      const patterns = (name: string): Patterns =>
        chain.filter((one) => one.name === name).flatMap((one) => patternsOf(runner, one));
      const classes = graph.at(site.args[0]?.node as number).flatMap((one) => classOf(one) ?? []);
      return {
        layers: [...new Set(classes)].map(classLayer),
        only: patterns('addPathPatterns'),
        except: patterns('excludePathPatterns'),
      };
    });
  return (route) =>
    added.flatMap(({ layers, only, except }) => {
      const [isIn, isOut] = [covers(only, route), except.length > 0 && covers(except, route)];
      return isIn === false || isOut
        ? []
        : layers.map((layer) => ({ ...layer, isDoubtful: !isIn || isOut === undefined }));
    });
}

function filters(runner: Runner): Central {
  const found = runner.context.resolution.program.classes
    .filter(
      ({ methods, info, scope }) =>
        !info.abstract && !isTestCode(scope) && (methods.has('doFilter') || methods.has('doFilterInternal')),
    )
    .map((cls) => {
      const named = (name: string): CallSite | undefined =>
        cls.annotations.find(({ fn, node }) => spelling(fn, node - fn.base) === name);
      const mapped = named('WebFilter');
      const patterns = mapped
        ? textsOf(runner, mapped).flatMap((text) => (text?.startsWith('/') ? text.replace(/\/\*$/, '/**') : []))
        : [];
      return { layer: { ...classLayer(cls), isDoubtful: !mapped && !named('Component') }, patterns };
    });
  return (route) => found.flatMap(({ layer, patterns }) => (covers(patterns, route) ? layer : []));
}

/** Advice whose pointcut names an annotation. */
function aspects(runner: Runner): Central {
  const { context } = runner;
  const advice = context.functions.flatMap((fn) => {
    if (
      !fn.annotations.some((site) => /^(?:Around|Before)$/.test(spelling(site.fn, site.node - site.fn.base))) ||
      !fn.owner
    )
      return [];
    const text = sourceAt(context, fn, fn.owner.info, fn.owner.info.end);
    const names = [...text.matchAll(/@(?:annotation|within)\( *(?:[\w.]+\.)?(\w+)/g)].map(([, name = '']) =>
      name.toLowerCase(),
    );
    const types = fn.body.info.parameters.map(({ type }) => spelling(fn.parent as Fn, type).toLowerCase());
    return [{ fn, names: [...names, ...types] }];
  });
  return ({ handler, owner }) => {
    const own = [...handler.annotations, ...(owner?.annotations ?? [])].map(({ fn, node }) =>
      spelling(fn, node - fn.base).toLowerCase(),
    );
    return advice.filter(({ names }) => names.some((name) => own.includes(name))).map(({ fn }) => functionLayer(fn));
  };
}

export function spring(runner: Runner, sites: CallSite[]): Central[] {
  return [securityRules(runner, sites), filters(runner), interceptors(runner, sites), aspects(runner)];
}

export const isSpringSetUp = (name: string): boolean =>
  MATCHES.test(name) || SCOPES.test(name) || name === 'addInterceptor';
