// Reads the operands of calls and property accesses.
import type { Body } from '../ir/body.ts';
import { NONE, Op, type Value } from '../ir/instructions.ts';
import type { Argument, CallSite, Fn } from './entities.ts';
import { nodeOf, type Program } from './program.ts';

/** A load's or store's key when it is a literal. */
export function literalKey(body: Body, value: Value): string | undefined {
  const key = body.c(value);
  if (key === NONE) return body.text(value);
  const constant = body.op(key) === Op.Constant ? body.constant(key) : null;
  return typeof constant === 'string' || typeof constant === 'number' ? String(constant) : undefined;
}

export function argumentOf(fn: Fn, value: Value): Argument {
  const op = fn.body.op(value);
  const spread = op === Op.Splat ? 'positional' : op === Op.KeywordSplat ? 'keywords' : undefined;
  const keyword = op === Op.Keyword ? fn.body.text(value) : undefined;
  return { node: nodeOf(fn, spread || op === Op.Keyword ? fn.body.a(value) : value), keyword, spread };
}

export function argumentsOf(fn: Fn, call: Value): Argument[] {
  const args = new Array<Argument>(fn.body.listLength(call));
  for (let i = 0; i < args.length; i++) args[i] = argumentOf(fn, fn.body.listItem(call, i));
  return args;
}

/** The values that a function hands to its calls. */
export function passedValues(body: Body): Set<Value> {
  const passed = new Set<Value>();
  for (let value = 0; value < body.size; value++) {
    const op = body.op(value);
    if (op === Op.Keyword) passed.add(body.a(value));
    if (op !== Op.Call && op !== Op.Invoke && op !== Op.New) continue;
    for (let i = 0; i < body.listLength(value); i++) passed.add(body.listItem(value, i));
  }
  return passed;
}

export const accessKind = (body: Body, value: Value): 'read' | 'write' =>
  body.op(value) === Op.Load ? 'read' : 'write';

/** The site of a load or store, which is made when first needed. */
export function accessSite(program: Program, fn: Fn, value: Value): CallSite {
  const known = fn.sites.get(value);
  if (known) return known;
  const { body } = fn;
  const site = program.addSite(accessKind(body, value), fn, fn.base + value, body.span(value));
  site.name = literalKey(body, value) ?? '';
  site.receiver = nodeOf(fn, body.a(value));
  if (site.kind === 'write') site.args = [argumentOf(fn, body.b(value))];
  return site;
}
