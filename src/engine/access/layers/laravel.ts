// Middleware that is given by a text, as in `auth:api`, and the middleware that a Laravel controller names itself.

import { CONSTRUCTOR } from '../../ir/instructions.ts';
import type { Node } from '../../resolve/entities.ts';
import { append } from '../../resolve/hierarchy.ts';
import type { Route } from '../../routes/route.ts';
import type { Runner } from '../run/frame.ts';
import { constant, has, Is, textIn, UNKNOWN } from '../run/values.ts';
import { spelling, vocabularyOf } from '../vocabulary.ts';
import { chainedOnto, type Layer, layerAt, textsOf, valueNamed } from './layer.ts';

const TABLES = ['middlewareAliases', 'routeMiddleware', 'middlewareGroups'];
const ADDS_TO_GROUP = /^(?:(?:append|prepend)ToGroup|web|api)$/;
const MAX_NESTING = 3;

export class NamedMiddleware {
  private readonly runner: Runner;
  private known: Map<string, Node[]> | undefined;

  constructor(runner: Runner) {
    this.runner = runner;
  }

  private get table(): Map<string, Node[]> {
    if (this.known) return this.known;
    const { program, members } = this.runner.context.resolution;
    const fields = program.classes.flatMap(({ instance }) =>
      TABLES.flatMap((name) => instance.slots?.get(name)?.stores ?? []),
    );
    const given = program.sites.flatMap(({ name, args }) =>
      name === 'alias' && args.length === 1 ? (args[0]?.node ?? []) : [],
    );
    this.known = new Map();
    for (const table of [...fields, ...given].flatMap((node) => program.graph.at(node))) {
      for (const { key, stores } of members.slotsIn(table)) for (const node of stores) append(this.known, key, node);
    }
    for (const site of program.sites.filter(({ name }) => ADDS_TO_GROUP.test(name))) {
      const [group, ...rest] = site.args;
      const isNamed = site.name.endsWith('Group');
      const name = isNamed && group ? textsOf(this.runner, { args: [group] })[0] : site.name;
      const added = isNamed ? rest : site.args.filter(({ keyword }) => keyword === 'append' || keyword === 'prepend');
      for (const { node } of added) append(this.known, name ?? '', node);
    }
    return this.known;
  }

  /** The layers that one stands for. */
  expand(layer: Layer, depth = 0): Layer[] {
    const { val } = layer;
    if (depth > MAX_NESTING) return [];
    if (val.items && !has(val, Is.element))
      return val.items.flatMap((item) => this.expand({ ...layer, val: item }, depth + 1));
    const text = textIn(val);
    if (text === undefined) return [layer];
    const [, name = '', rest] = /^([^:]*)(?::(.*))?$/s.exec(text) ?? [];
    const args = rest?.split(',').map(constant) ?? [];
    const alias = vocabularyOf(layer.fn).aliases.get(name);
    const own = this.table.get(name)?.map((node) => this.runner.declared.ofNode(node));
    const vals = own ?? [alias ? valueNamed(this.runner, layer.fn, alias) : UNKNOWN];
    return vals.flatMap((each) => {
      // `can:update,post` asks about the record in the path.
      if (each.rule?.meaning === 'privileged' && name === 'can' && args.length > 1)
        return { ...layer, testsRecord: true, val: { ...each, rule: { meaning: 'signed_in' as const, args: [] } } };
      return this.expand(
        { ...layer, args, val: each.rule ? { ...each, rule: { ...each.rule, args } } : each },
        depth + 1,
      );
    });
  }
}

export function controllerMiddleware(runner: Runner, { owner, handler }: Route): Layer[] {
  if (!owner || vocabularyOf(handler).aliases.size === 0) return [];
  const { hierarchy, places } = runner.context.resolution;
  const action = handler.body.info.name;
  const isListed = (nodes: Node[]): boolean =>
    textsOf(runner, { args: nodes.map((node) => ({ node, keyword: undefined, spread: undefined })) }).includes(action);
  const inConstructors = hierarchy
    .lineage(owner)
    .flatMap(({ methods }) => methods.get(CONSTRUCTOR) ?? [])
    .flatMap((fn) => fn.sites.values())
    .flatMap((site): Layer[] => {
      const [first, options] = site.args;
      if (site.name === 'authorizeResource')
        return [{ val: constant('auth'), fn: site.fn, span: site.span, testsRecord: true }];
      if (site.name !== 'middleware' || !first) return [];
      const limit = (name: string): Node[] => [
        ...chainedOnto(site).flatMap((step) => (step.name === name ? step.args.map(({ node }) => node) : [])),
        ...(options
          ? places.values(site, [
              { root: { kind: 'argument', index: 1, andLater: false }, steps: [{ kind: 'field', name }] },
            ])
          : []),
      ];
      const [only, except] = [limit('only'), limit('except')];
      return (only.length === 0 || isListed(only)) && !isListed(except) ? [layerAt(runner, first.node)] : [];
    });
  const declared = hierarchy
    .methods(owner, 'middleware')
    .flatMap((fn) => fn.returned.flatMap((node) => places.elements(node).map((item) => ({ fn, item }))))
    .flatMap(({ fn, item }): Layer[] => {
      const site = fn.sites.get(item - fn.base);
      if (!site?.args[0] || spelling(fn, item - fn.base) !== 'Middleware') return [layerAt(runner, item)];
      const limit = (name: string, at: number): Node[] =>
        site.args.flatMap(({ keyword, node }, index) => ((keyword ?? (index === at && name)) === name ? node : []));
      const only = limit('only', 1);
      return (only.length === 0 || isListed(only)) && !isListed(limit('except', 2))
        ? [layerAt(runner, site.args[0].node)]
        : [];
    });
  return [...inConstructors, ...declared];
}
