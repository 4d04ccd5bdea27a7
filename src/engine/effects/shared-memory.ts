// Changes to what the process keeps between requests, such as a list at the top of a module.
import { Exit, NONE, Op, type Value } from '../ir/instructions.ts';
import type { Cls, Fn, Node } from '../resolve/entities.ts';
import { ancestor } from '../resolve/program.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { isTestCode } from '../resolve/test-paths.ts';
import { type Cause, causeAt } from './cause.ts';
import { calledName, receiverNames, TRANSIENT } from './library-calls.ts';
import { originsOf } from './origins.ts';

const MUTATES =
  /^(push|pop(item|left)?|shift|unshift|splice|append(left)?|extend|insert|remove(if|all)?|discard|clear|add(all)?|put(all)?|set|store|delete|update|increment(andget)?|getandincrement)$/i;
/** These give a part of their receiver, and no copy. */
const GIVES_PART = /^(get|find|findlast|at|values|items|setdefault|getordefault)$/i;
/** A framework makes one object of such a class for all requests. */
const SINGLETON = /^(\w*Controller|Service|Component|Repository|Injectable|Singleton|ApplicationScoped)$/;

export class SharedMemory {
  private readonly resolution: Resolution;
  /** The functions that run within a request. */
  private readonly serving: ReadonlySet<Fn>;
  /** For each class that the code constructs, whether it does so only outside requests. */
  private readonly lasting = new Map<Cls | Fn, boolean>();

  constructor(resolution: Resolution, serving: ReadonlySet<Fn>) {
    this.resolution = resolution;
    this.serving = serving;
    for (const { constructs, fn } of resolution.program.sites) {
      for (const made of constructs && !isTestCode(fn) ? constructs : [])
        this.lasting.set(made, this.lasting.get(made) !== false && !serving.has(fn));
    }
  }

  causesIn(fn: Fn): Cause[] {
    const { body, base, sites, language, method } = fn;
    if (language.traits.restartsPerRequest || !fn.parent || /constructor|initialiser/.test(method?.role ?? ''))
      return [];
    const causes: Cause[] = [];
    for (let value = 0; value < body.size; value++) {
      const op = body.op(value);
      if (op === Op.WriteCell && this.rebindsShared(fn, value)) causes.push({ kind: 'writes', fn, value });
      if (op === Op.Store && !this.fillsOnce(fn, value)) causes.push(...this.changing(fn, value, base + body.a(value)));
      const site = op === Op.Invoke || op === Op.Call ? sites.get(value) : undefined;
      if (site && site.targets.length === 0 && MUTATES.test(calledName(site)))
        causes.push(...this.changing(fn, value, site.receiver));
    }
    return causes;
  }

  private outlivesRequest(fn: Fn, cell: Value): boolean {
    const owner = ancestor(fn, fn.body.cell(cell).owner);
    return !owner.parent || (owner !== fn && !this.serving.has(owner));
  }

  private rebindsShared(fn: Fn, value: Value): boolean {
    return this.outlivesRequest(fn, value) && !TRANSIENT.test(fn.body.cell(value).name) && !this.fillsOnce(fn, value);
  }

  /** The function asks whether the variable or field is set, and so only makes it on first use. */
  private fillsOnce({ body }: Fn, write: Value): boolean {
    const isCell = body.op(write) === Op.WriteCell;
    if (!isCell && body.c(write) !== NONE) return false;
    const isSame = (value: Value): boolean =>
      body.op(value) === (isCell ? Op.ReadCell : Op.Load) && body.immediate(value) === body.immediate(write);
    for (let block = 0; block < body.info.blockCount; block++) {
      let test = body.exit(block) === Exit.Branch ? body.exitValue(block) : NONE;
      while (test !== NONE && body.op(test) === Op.Operator && /^(not|[!=]=|is)$/.test(body.text(test)))
        test = body.a(test);
      if (test !== NONE && isSame(test)) return true;
    }
    return false;
  }

  private readonly holderOf = (node: Node): Node[] => {
    const { body, base, sites } = this.resolution.program.functionOf(node);
    const op = body.op(node - base);
    if (this.isSharedField(node)) return [];
    if (op === Op.Load || op === Op.Element) return [base + body.a(node - base)];
    const site = sites.get(node - base);
    return site && site.targets.length === 0 && GIVES_PART.test(site.name) ? [site.receiver] : [];
  };

  private isSharedField(node: Node): boolean {
    const { body, base, owner } = this.resolution.program.functionOf(node);
    if (!owner || body.op(node - base) !== Op.Load || body.op(body.a(node - base)) !== Op.This) return false;
    const isSingleton = owner.annotations.some((site) => SINGLETON.test(calledName(site)));
    return this.lasting.get(owner) ?? isSingleton;
  }

  /** A list, map or record. The methods of other objects are judged as calls. */
  private isData(node: Node): boolean {
    const { program } = this.resolution;
    return program.graph
      .at(node)
      .some((one) => (one.kind === 'object' && !one.module) || (one.kind === 'library' && one.state.option('data')));
  }

  private isShared(node: Node): boolean {
    const { program } = this.resolution;
    const fn = program.functionOf(node);
    const value = node - fn.base;
    const op = fn.body.op(value);
    if (op === Op.ReadCell) return this.outlivesRequest(fn, value) && this.isOwn(node);
    if (op === Op.Load) return this.isData(node);
    return (op === Op.Name || op === Op.Import || op === Op.Module) && this.isOwn(node);
  }

  private isOwn(node: Node): boolean {
    const held = this.resolution.program.graph.at(node);
    return this.isData(node) || held.some(({ kind }) => kind === 'object' || kind === 'class' || kind === 'instance');
  }

  private changing(fn: Fn, value: Value, receiver: Node): Cause[] {
    const { program } = this.resolution;
    const isTransient = (node: Node): boolean =>
      receiverNames({ fn: program.functionOf(node), receiver: node }).some((name) => TRANSIENT.test(name));
    if (receiver === NONE || isTransient(receiver) || TRANSIENT.test(fn.owner?.info.name ?? '')) return [];
    const isCall = fn.body.op(value) !== Op.Store;
    if (isCall && program.graph.at(receiver).length > 0 && !this.isData(receiver)) return [];
    return originsOf(this.resolution, receiver, this.holderOf)
      .filter(({ node }) => this.isShared(node) && !isTransient(node))
      .map(({ passedAt }) => (passedAt ? causeAt(passedAt, 'writes') : { kind: 'writes', fn, value }));
  }
}
