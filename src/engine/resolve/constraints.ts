// Turns each instruction of a function into edges of the graph.
import { EMPTY, plus, withEntry } from '../ir/compact.ts';
import type { FileIR } from '../ir/file.ts';
import { Exit, NONE, Op, Shape, type Value } from '../ir/instructions.ts';
import type { LinkTarget } from '../ir/linking.ts';
import type { Calls } from './calls.ts';
import {
  ANY_KEY,
  type CallSite,
  ELEMENT,
  type Fn,
  type Held,
  type Identity,
  type Node,
  type ObjectIdentity,
  type SiteTarget,
} from './entities.ts';
import { addMethod } from './hierarchy.ts';
import { makerOf, newObject } from './identities.ts';
import type { Members } from './members.ts';
import { accessKind, accessSite, argumentOf, argumentsOf, literalKey, passedValues } from './operands.ts';
import { ancestor, nodeOf, type Program } from './program.ts';

export class Constraints {
  private readonly program: Program;
  private readonly members: Members;
  private readonly calls: Calls;
  /** What each file's names and imports mean, by their texts: most of its functions spell the same ones. */
  private readonly links = new Map<FileIR, LinkTarget[][]>();
  /** Of the function at hand, once needed. */
  private results: ObjectIdentity | undefined;
  private passed: Set<Value> | undefined;

  constructor(program: Program, members: Members, calls: Calls) {
    this.program = program;
    this.members = members;
    this.calls = calls;
  }

  add(fn: Fn): void {
    const { body, parent } = fn;
    this.results = this.passed = undefined;
    for (let value = 0; value < body.size; value++) this.instruction(fn, value);
    for (let block = 0; block < body.info.blockCount; block++) {
      if (body.exit(block) !== Exit.Return || body.exitValue(block) === NONE) continue;
      fn.returned = plus(fn.returned, nodeOf(fn, body.exitValue(block)));
      this.calls.filter.flowOut(nodeOf(fn, body.exitValue(block)), fn);
    }
    if (!parent) return;
    this.members.declare(nodeOf(parent, body.info.returnType), fn.result);
    body.info.parameters.forEach(({ type, rest }, index) => {
      const parameter = fn.parameters[index] as Node;
      this.members.declare(nodeOf(parent, type), parameter);
      if (rest) this.program.restOf(fn, index);
    });
  }

  private instruction(fn: Fn, value: Value): void {
    const { program, members } = this;
    const { graph } = program;
    const { body } = fn;
    const node = fn.base + value;
    const a = nodeOf(fn, body.a(value));
    const b = nodeOf(fn, body.b(value));
    switch (body.op(value)) {
      case Op.Module:
        graph.add(node, ancestor(fn, 0).frame);
        break;
      case Op.Import:
      case Op.Name:
        members.link(this.linkTargets(fn, value), fn, node);
        break;
      case Op.Phi:
      case Op.Either:
        for (let i = 0; i < body.listLength(value); i++) graph.flow(fn.base + body.listItem(value, i), node);
        break;
      case Op.ReadCell:
        graph.flow(program.slot(ancestor(fn, body.cell(value).owner).frame, body.cell(value).name).node, node);
        break;
      case Op.WriteCell:
        members.stores.storeOn(ancestor(fn, body.cell(value).owner).frame, body.cell(value).name, a, true);
        break;
      case Op.Load:
      case Op.Store:
        this.access(fn, value);
        break;
      case Op.Element:
        members.load(a, ELEMENT, node, fn);
        break;
      case Op.Allocate:
        graph.add(node, this.allocation(fn, value));
        break;
      case Op.Append:
        members.stores.store(a, this.appendedKey(fn, body.a(value), value), b, true);
        break;
      case Op.Spread:
        members.stores.spread(a, b);
        break;
      case Op.Closure:
        graph.add(node, this.nested(fn, body.immediate(value), this.isInline(fn, value)));
        break;
      case Op.Class:
        this.class(fn, value);
        break;
      case Op.Call:
      case Op.New:
      case Op.Annotation:
      case Op.Invoke:
        this.call(fn, value);
        break;
      case Op.Decorate:
        this.decorate(fn, value);
        break;
      case Op.Typed:
        members.declare(b, node);
        graph.flow(a, node);
        break;
      case Op.Generic:
      case Op.Copy:
        graph.flow(a, node);
        break;
      case Op.Result:
        graph.watchHeld(a, this.takeResult, node, body.immediate(value));
        break;
    }
  }

  private linkTargets({ body, file, language: { linker } }: Fn, value: Value): LinkTarget[] {
    let known = this.links.get(file);
    if (!known) {
      known = new Array<LinkTarget[]>(file.texts.length * 2);
      this.links.set(file, known);
    }
    const isName = body.op(value) === Op.Name;
    const at = body.immediate(value) * 2 + Number(isName);
    known[at] ??= isName ? linker.name(file, body.text(value)) : linker.import(file, body.text(value));
    return known[at];
  }

  /** All of a function's returns of several results share one object, since each call gets a copy of each. */
  private allocation(fn: Fn, value: Value): ObjectIdentity {
    const shape = fn.body.immediate(value) as Shape;
    if (shape !== Shape.Results) return newObject(makerOf(fn), shape);
    this.results ??= newObject(makerOf(fn), shape);
    return this.results;
  }

  /** A nameless function that is written as an argument has that one use, so it has no callers to keep apart. */
  private isInline({ body, file }: Fn, closure: Value): boolean {
    if (file.functions[body.immediate(closure)]?.name) return false;
    this.passed ??= passedValues(body);
    return this.passed.has(closure);
  }

  private readonly takeResult = (held: Held, node: Node, index: number): void => {
    const { program } = this;
    if (held.kind === 'object' && held.shape === Shape.Results) {
      program.graph.flow(program.slot(held, String(index)).node, node);
      return;
    }
    if (held.kind === 'given') program.graph.watch(held.meaning, this.takeResult, node, index);
    else if (index === 0) program.graph.add(node, held);
  };

  /** Several results keep their positions; a list's elements share one slot. */
  private appendedKey({ body }: Fn, list: Value, append: Value): string {
    const isResults = body.op(list) === Op.Allocate && body.immediate(list) === Shape.Results;
    return isResults ? String(append - list - 1) : ANY_KEY;
  }

  private access(fn: Fn, value: Value): void {
    const { body } = fn;
    this.program.graph.watchHeld(nodeOf(fn, body.a(value)), this.accessOn, fn, value);
    const key = literalKey(body, value);
    const byName = key === undefined ? undefined : fn.language.library.any.children.get(key);
    if (byName?.effects[accessKind(body, value)].length) accessSite(this.program, fn, value);
  }

  private readonly accessOn = (held: Held, fn: Fn, value: Value): void => {
    const { body } = fn;
    const key = literalKey(body, value);
    if (body.op(value) === Op.Load) this.members.loadFrom(held, key ?? ELEMENT, fn.base + value, fn);
    else this.members.stores.storeOn(held, key ?? ANY_KEY, nodeOf(fn, body.b(value)), true);
    if (held.kind === 'given') this.program.graph.watch(held.meaning, this.calls.access, fn, value);
    else this.calls.access(held, fn, value);
  };

  private call(fn: Fn, value: Value): void {
    const { body } = fn;
    const op = body.op(value);
    const kind = op === Op.New ? 'construct' : op === Op.Annotation ? 'annotation' : 'call';
    const site = this.program.addSite(kind, fn, fn.base + value, body.span(value));
    if (body.listLength(value) > 0) site.args = argumentsOf(fn, value);
    const callee = body.a(value);
    const member = op === Op.Invoke ? value : callee;
    if (op === Op.Invoke || body.op(callee) === Op.Load) {
      site.name = op === Op.Invoke ? body.text(value) : (literalKey(body, callee) ?? '');
      site.receiver = nodeOf(fn, body.a(member));
    }
    if (op === Op.Call && body.b(value) !== NONE) {
      site.receiver = nodeOf(fn, body.b(value));
      this.program.graph.watch(site.receiver, this.callOn, site, nodeOf(fn, callee));
    }
    if (op !== Op.Invoke) this.calls.call(site, nodeOf(fn, callee));
    else if (body.b(value) === NONE) this.calls.invoke(site);
    else this.calls.invokeSuper(site);
  }

  private readonly callOn = (receiver: Identity, site: CallSite, callee: Node): void =>
    this.calls.call(site, callee, receiver);

  private decorate(fn: Fn, value: Value): void {
    const site = this.program.addSite('call', fn, fn.base + value, fn.body.span(value));
    site.args = [argumentOf(fn, fn.body.b(value))];
    this.program.graph.flow(nodeOf(fn, fn.body.b(value)), site.node);
    this.program.graph.watch(nodeOf(fn, fn.body.a(value)), (decorator) => {
      if (decorator.kind === 'function') this.calls.bind(site, decorator, 'exact');
    });
  }

  private annotate(scope: Fn, annotations: Value[], target: SiteTarget): readonly CallSite[] {
    if (annotations.length === 0) return EMPTY;
    const sites = annotations.map((value) => scope.sites.get(value)).filter((site) => site !== undefined);
    for (const site of sites) site.target = target;
    return sites;
  }

  private nested(scope: Fn, index: number, isInline: boolean): Fn {
    const known = scope.closures.get(index);
    if (known) return known;
    const fn = this.program.addFunction(scope.file, index, scope.language, scope, isInline);
    scope.closures = withEntry(scope.closures, index, fn);
    fn.annotations = this.annotate(scope, fn.body.info.annotations, { of: fn });
    fn.body.info.parameters.forEach(({ annotations }, parameter) => {
      this.annotate(scope, annotations, { of: fn, parameter });
    });
    return fn;
  }

  private class(scope: Fn, value: Value): void {
    const { program } = this;
    const index = scope.body.immediate(value);
    const info = scope.file.classes[index];
    if (!info) return;
    const cls = program.addClass(info, scope);
    scope.classes = withEntry(scope.classes, index, cls);
    program.graph.add(scope.base + value, cls);
    cls.annotations = this.annotate(scope, info.annotations, { of: cls });
    for (const field of info.fields) {
      if (field.type === NONE) continue;
      this.members.declare(nodeOf(scope, field.type), program.slot(field.static ? cls : cls.instance, field.name).node);
    }
    for (const method of info.methods) {
      const fn = this.nested(scope, method.function, false);
      fn.method = method;
      addMethod(cls, fn);
      if (fn.self !== NONE) program.graph.add(fn.self, method.static ? cls : cls.declared);
    }
  }
}
