// One request to one route, as one persona: through each layer, the handler's parameters, and the handler.
import { sourceAt } from '../checks/context.ts';
import { namesGate } from '../checks/words.ts';
import { NONE } from '../ir/instructions.ts';
import type { Cls, Fn } from '../resolve/entities.ts';
import { classOf } from '../routes/handlers.ts';
import type { Route } from '../routes/route.ts';
import { annotationLayer, type Layer } from './layers/layer.ts';
import { parametersOf } from './parameters.ts';
import type { Event, Runner, Summary } from './run/frame.ts';
import { lacking, needOfRule } from './run/modelled-calls.ts';
import type { Guard, Outcome, Place } from './run/outcomes.ts';
import { GIVEN, has, Is, type Need, NOTHING, UNKNOWN, type Val } from './run/values.ts';
import { vocabularyOf } from './vocabulary.ts';

const DEMANDS = /^@?(?:require|ensure|need|must)_?(?:Session|User|Member|Account|Sign)/i;
/** These describe an API, or guard against something else. */
const NO_LOGIN = /^@?(?:Api[A-Z]|Swagger|Security(?:Req|Sch))|[tT]hrottl|[rR]ate_?[lL]imit|[cCxX]srf/;
const MAX_DEPTH = 6;
const MAX_ALTERNATIVES = 3;

export interface RouteGuard extends Guard {
  /** The middleware, decorator or setting through which it applies. Absent for a test in the handler's own code. */
  layer?: Layer | undefined;
}

export const selfOf = (cls: Cls | undefined): Val => ({ ...UNKNOWN, flags: Is.self, truth: true, cls });

export class Visit {
  readonly runner: Runner;
  readonly route: Route;
  /** What turned the persona away; and the first thing that may have. */
  guard: RouteGuard | undefined;
  doubt: RouteGuard | undefined;
  /** Layers whose code is out of sight, and whose names suggest a guard. */
  readonly unseen: Layer[] = [];
  readonly events: Event[] = [];
  usesCaller = false;
  /** The handler itself does, and not only what stands before it. */
  handlerUsesCaller = false;
  signsIn = false;
  isCut = false;
  /** A layer that looks at the path or at an annotation lets it by. */
  isExempted = false;
  /** What the last wrapper passed on. */
  handed: ReadonlyMap<string, Val> | undefined;

  constructor(runner: Runner, route: Route) {
    this.runner = runner;
    this.route = route;
  }

  run(layers: Layer[], withHandler: boolean): this {
    const { runner, route } = this;
    runner.inMiddleware = true;
    for (const layer of layers) {
      if (layer.testsRecord)
        this.events.push({ kind: 'test', ids: ['*'], isByCaller: true, fn: layer.fn, span: layer.span });
      if (layer.need) this.demand(layer, layer.need);
      else this.pass(layer, layer.val, 0);
      if (this.guard) return this;
    }
    if (route.standsInAt) return this;
    const args = parametersOf(this, route.handler, 0);
    this.handlerUsesCaller = args.some((arg) => has(arg, Is.caller));
    this.usesCaller ||= this.handlerUsesCaller;
    if (this.guard || !withHandler) return this;
    runner.inMiddleware = false;
    const { scope } = runner.declared.closureOf(route.handler);
    this.take(runner.run(route.handler, { args, scope, self: selfOf(route.owner), isEntry: true }), undefined);
    return this;
  }

  private stop(guard: Guard, layer: Layer | undefined): void {
    if (guard.isDoubtful || layer?.isDoubtful) this.doubt ??= { ...guard, layer };
    else this.guard ??= { ...guard, layer };
  }

  private demand(layer: Layer, need: Need | null): void {
    const lacked = lacking(this.runner, need);
    if (lacked) this.stop({ ...lacked, fn: layer.fn, span: layer.span }, layer);
  }

  private take({ outcome, events, usesCaller, usesRoute, signsIn, isCut }: Summary, layer: Layer | undefined): Outcome {
    // Middleware finds the caller and keeps its books, which says nothing of the route.
    this.events.push(
      ...events.filter(
        (event) => !layer || (event.kind !== 'grant' && (event.kind === 'test' || event.ids.length > 0)),
      ),
    );
    this.usesCaller ||= usesCaller;
    this.handlerUsesCaller ||= usesCaller && !layer;
    this.signsIn ||= signsIn && !layer;
    this.isCut ||= isCut;
    this.isExempted ||= usesRoute && layer !== undefined && !usesCaller && this.runner.metadata.size > 0;
    const { guard, value, refusal } = outcome;
    // A hook says no by its result, and so does a handler that returns an error.
    const saysNo =
      value.need && (layer ? value.truth === false && !value.fields && layer.val.rule?.meaning !== 'depends' : false);
    const place: Place | undefined = layer ?? { fn: this.route.handler, span: this.route.handler.body.info };
    if (guard) this.stop(guard, layer);
    else if (value.need && (saysNo || (refusal && refusal !== 'detour')))
      this.stop({ ...value.need, fn: place.fn, span: place.span }, layer);
    return outcome;
  }

  /** Runs whatever a layer's value is, and gives what it supplies. */
  pass(layer: Layer, val: Val, depth: number): Val {
    if (depth > MAX_DEPTH || this.guard) return UNKNOWN;
    if (val.rule) return this.passRule(layer, val.rule, depth);
    if (val.code) return this.passCode(layer, val, depth);
    if (val.items && has(val, Is.element)) {
      const tries = val.items.map(() => new Visit(this.runner, this.route));
      for (const [index, visit] of tries.entries()) visit.pass(layer, val.items[index] as Val, depth + 1);
      if (tries.every(({ guard }) => guard)) this.guard = tries[0]?.guard;
      return UNKNOWN;
    }
    if (val.items) return val.items.map((item) => this.pass(layer, item, depth + 1))[0] ?? UNKNOWN;
    const { program } = this.runner.context.resolution;
    const held = val.cls ? [val.cls] : val.node === undefined || val.node === NONE ? [] : program.graph.at(val.node);
    const own = held.flatMap((one): Val[] => {
      const cls = classOf(one);
      return one.kind === 'function' ? [this.runner.declared.closureOf(one)] : cls ? this.hooksOf(cls) : [];
    });
    if (own.length > 0 && (own.length <= MAX_ALTERNATIVES || held.length === 1))
      return own.map((each) => this.pass(layer, each, depth + 1)).at(-1) ?? UNKNOWN;
    const isRead = held.some((one) => one.kind === 'class' && this.runner.metadataRead.has(one.info.name));
    const [name = ''] = /^[^({]*/.exec(sourceAt(this.runner.context, layer.fn, layer.span)) ?? [];
    if (
      depth <= 1 &&
      !isRead &&
      !has(val, Is.given) &&
      (namesGate(name.replace(/policy|access|^passport\.\w+/gi, '')) || DEMANDS.test(name)) &&
      !NO_LOGIN.test(name)
    )
      this.unseen.push(layer);
    return UNKNOWN;
  }

  private hooksOf(cls: Cls): Val[] {
    const { runner } = this;
    const { hierarchy } = runner.context.resolution;
    const hooks = vocabularyOf(cls.scope)
      .hooks.flatMap((name) => hierarchy.methods(cls, name))
      .filter(({ body }) => !body.info.abstract);
    if (hooks.length > 0) return hooks.map((code) => ({ ...UNKNOWN, code, cls }));
    const carried = cls.annotations.map((site) => annotationLayer(runner, site).val).filter(({ rule }) => rule);
    return [...runner.declared.rulesAbove(cls), ...carried];
  }

  private passRule(layer: Layer, rule: NonNullable<Val['rule']>, depth: number): Val {
    const { meaning, args } = rule;
    const [first = UNKNOWN] = args;
    if (meaning === 'combines')
      return args.map((arg) => this.pass(layer, arg.fields ? UNKNOWN : arg, depth + 2))[0] ?? UNKNOWN;
    if (meaning === 'depends')
      return this.pass({ ...layer, val: { ...UNKNOWN, rule } }, first.fields?.get('dependency') ?? first, depth + 1);
    if (meaning === 'supplies' && first.code)
      return this.runner.run(first.code, { args: [args[1] ?? NOTHING, GIVEN], scope: first.scope }).outcome.value;
    if (meaning === 'tests' && first.code) {
      const summary = this.runner.run(first.code, {
        args: [this.runner.identity()],
        scope: first.scope,
        isEntry: true,
      });
      return this.take(summary, layer).value;
    }
    const need = needOfRule(rule, this.route.method);
    this.demand(layer, need);
    const isOfRecord =
      meaning === 'expression' && (args.length > 1 || /#\w|subject|returnObject/.test(String(first.known)));
    if (isOfRecord) this.events.push({ kind: 'test', ids: ['*'], isByCaller: true, fn: layer.fn, span: layer.span });
    return meaning === 'signed_in' ? this.runner.identity(Is.credential) : UNKNOWN;
  }

  private passCode(layer: Layer, { code, scope, cls }: Val, depth: number): Val {
    const fn = code as Fn;
    const isProvider = layer.val.rule?.meaning === 'depends';
    const given = fn.body.info.parameters.map(({ rest }, index) => {
      const extra = layer.args?.slice(index - 2) ?? [];
      return !layer.args || index < 2 ? GIVEN : rest ? { ...UNKNOWN, items: extra } : (extra[0] ?? NOTHING);
    });
    const args = isProvider ? parametersOf(this, fn, depth + 1) : given;
    if (this.guard) return UNKNOWN;
    const summary = this.runner.run(fn, {
      args,
      scope,
      self: cls || fn.owner ? selfOf(cls ?? fn.owner) : undefined,
      isEntry: true,
    });
    const { end, value } = this.take(summary, layer);
    if (end === 'onward' && [...(value.fields?.values() ?? [])].some((arg) => has(arg, Is.caller)))
      this.handed = value.fields;
    if (end !== 'returns') return UNKNOWN;
    return (value.code || value.rule) && !isProvider ? this.pass(layer, value, depth + 1) : value;
  }
}
