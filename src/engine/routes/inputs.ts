// The request parameters that a handler reads by name, itself or in the functions that it calls.
import { HOLE } from '../ir/fold.ts';
import { NONE, Op, type Value } from '../ir/instructions.ts';
import { calleesOf } from '../resolve/call-graph.ts';
import type { CallSite, Fn, Node } from '../resolve/entities.ts';
import { literalKey } from '../resolve/operands.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { fieldsOf, type Input, inputsOfType } from './input-types.ts';
import { addLiterals, noteUse } from './input-uses.ts';

const MAX_FUNCTIONS = 50;
const MAX_NESTING = 3;
/** Calls that give back what they were given, parsed or tidied, and those that parse it into an argument. */
const PASSES_ON = /^(parse|parseAsync|loads?|json_decode|NewDecoder|ReadAll|trim|strip|lower|toLowerCase)$/;
const FILLS = /^(Decode|Unmarshal)$/;
const known = new WeakMap<Fn, Input[]>();

/** Follows the request's values through one function. */
class Reader {
  readonly inputs: Input[] = [];
  private readonly resolution: Resolution;
  private readonly fn: Fn;
  /** The input that each value holds. One without a name is a whole query, body or the like. */
  private readonly held = new Map<Value, Input>();
  private readonly cells = new Map<number, Input>();

  constructor(resolution: Resolution, fn: Fn) {
    this.resolution = resolution;
    this.fn = fn;
  }

  read(): Input[] {
    const { fn, resolution } = this;
    for (const [index, { spec, name = '' }] of fn.parameterSources) {
      const node = fn.parameters[index] ?? fn.base;
      const at = { name, location: spec.in };
      const [own = at, ...others] = name
        ? inputsOfType(resolution, at, fn.parent, fn.body.info.parameters[index]?.type ?? NONE)
        : [];
      this.hold(node - fn.base, own);
      this.inputs.push(...others);
      if (!name) this.fill(at, [node]);
    }
    for (let value = 0; value < fn.body.size; value++) {
      const site = fn.sites.get(value);
      if (site) this.readSources(value, site);
      if (this.held.size === 0) continue;
      noteUse(resolution, fn, value, this.held);
      if (!this.held.has(value)) this.follow(value, site);
    }
    return this.inputs.filter(({ name }) => name !== '');
  }

  private hold(value: Value, input: Input): void {
    this.inputs.push(input);
    this.held.set(value, input);
  }

  private fill(whole: Input, nodes: Node[]): void {
    for (const one of nodes.flatMap((node) => this.resolution.program.graph.at(node)))
      if (one.kind === 'instance') this.inputs.push(...fieldsOf(this.resolution, whole, one.of));
  }

  private texts(node: Node): string[] {
    return this.resolution.constants
      .of(node)
      .filter((one): one is string => typeof one === 'string' && !one.includes(HOLE));
  }

  /** Holds the inputs that a call looks up by name. Its second argument is a default. */
  private lookUp(value: Value, site: CallSite, names: string[], location: Input['location']): void {
    const fallbacks =
      site.kind === 'call'
        ? site.args.filter(({ keyword }, index) => (keyword ? keyword === 'default' : index === 1))
        : [];
    for (const name of names) {
      const input = { name, location };
      this.hold(value, input);
      if (site.kind === 'call' && this.texts(site.args[0]?.node ?? NONE).includes(name.replace(/^.*\./, '')))
        addLiterals(
          this.resolution,
          input,
          fallbacks.map(({ node }) => node),
        );
    }
  }

  private readSources(value: Value, site: CallSite): void {
    const { places } = this.resolution;
    for (const { source } of site.effects) {
      if (source?.kind !== 'remote') continue;
      const whole = { name: '', location: source.in };
      if (source.into) this.fill(whole, places.values(site, source.into));
      else if (!source.name) this.hold(value, whole);
      else
        this.lookUp(
          value,
          site,
          places.values(site, source.name).flatMap((node) => this.texts(node)),
          source.in,
        );
    }
  }

  private follow(value: Value, site: CallSite | undefined): void {
    const { held, cells } = this;
    const { body } = this.fn;
    const op = body.op(value);
    const first = held.get(body.a(value));
    const given =
      first ??
      body
        .list(value)
        .map((one) => held.get(one))
        .find(Boolean);
    const name = site?.name || (site?.states[0]?.path.replace(/^.*\./, '') ?? '');
    const isSame =
      [Op.Typed, Op.Copy, Op.Either, Op.Phi].includes(op) || (op === Op.Result && body.immediate(value) === 0);
    const same =
      op === Op.ReadCell
        ? cells.get(body.immediate(value))
        : isSame || (op !== Op.Load && PASSES_ON.test(name))
          ? given
          : undefined;
    if (same) held.set(value, same);
    else if (op === Op.WriteCell && first) cells.set(body.immediate(value), first);
    else if (site && given?.name === '' && FILLS.test(name))
      this.fill(
        given,
        site.args.map(({ node }) => node),
      );
    else if (
      first &&
      (first.name === '' || (first.location === 'body' && first.name.split('.').length < MAX_NESTING))
    ) {
      const below = (key: string): string => (first.name ? `${first.name}.${key}` : key);
      const key = op === Op.Load ? literalKey(body, value) : undefined;
      const [argument] = site && op !== Op.Load && /^get/i.test(name) ? site.args : [];
      // A text has a length and characters too.
      if (key && !(first.name && /^(length|\d+)$/.test(key)))
        this.hold(value, { name: below(key), location: first.location });
      else if (site && argument)
        this.lookUp(value, site, this.texts(argument.node).filter(Boolean).map(below), first.location);
    }
  }
}

const isWithin = (fn: Fn | undefined, outer: Fn): boolean =>
  fn !== undefined && (fn === outer || isWithin(fn.parent, outer));

export function inputsRead(resolution: Resolution, handler: Fn): Input[] {
  const reached = new Set([handler]);
  for (const fn of reached) {
    // A helper that takes a callback may call every caller's; only those written in this handler's own code count.
    const isOwn = ({ body, parent, copy }: Fn): boolean =>
      Boolean(body.info.name) || !parent?.parent || reached.has(parent) || copy !== undefined;
    const own = [
      ...calleesOf(resolution, fn).filter(isOwn),
      ...[...fn.closures.values()].filter(({ body }) => !body.info.name),
    ];
    for (const callee of own) if (reached.size < MAX_FUNCTIONS) reached.add(callee);
  }
  return [...reached].flatMap((fn) => {
    const inputs = known.get(fn) ?? new Reader(resolution, fn).read();
    known.set(fn, inputs);
    if (isWithin(fn, handler)) return inputs;
    return fn.parameterSources.size === 0 ? inputs.map((input) => ({ ...input, indirect: true })) : [];
  });
}
