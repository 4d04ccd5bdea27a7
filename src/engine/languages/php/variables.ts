// Variables. Those of the top level are ordinary locals, so that the order of writes counts; their values are
// copied to the file's shared variables at each `include` and at the end of the script.
import type { Variable } from '../../ir/builder.ts';
import type { Value } from '../../ir/instructions.ts';
import type { Context, Frame } from './context.ts';
import { CORE, EXTRACTED, Outside, SESSION } from './names.ts';
import { type BodySurvey, inputAt, isAssigned, isSuperglobal } from './survey.ts';

/** For each `extract`, so that many of them among many variables stay linear. */
const EXTRACTED_VARIABLES = 64;

export function newFrame(survey: BodySurvey, outer: Frame | undefined): Frame {
  return { survey, variables: new Map(), mirrors: new Map(), parameters: new Set(), outer };
}

export function variableOf({ b }: Context, frame: Frame, name: string): Variable {
  const variable = frame.variables.get(name) ?? b.temporary(name);
  frame.variables.set(name, variable);
  return variable;
}

export function readVariable(cx: Context, name: string, at: number): Value {
  const { b, frame } = cx;
  if (name === '$this') return b.self(at);
  if (isSuperglobal(name) && !frame.variables.has(name)) return b.load(b.name(CORE, at), name.slice(1), at);
  return b.read(variableOf(cx, frame, name), at);
}

export function writeVariable(cx: Context, name: string, value: Value, at: number): void {
  const { b, frame } = cx;
  b.write(variableOf(cx, frame, name), value, at);
  frame.mirrors.get(name)?.(value, at);
  if (isSuperglobal(name)) loadInputs(cx, name);
  if (frame.outer) return;
  cx.unshared.add(name);
  cx.blank.delete(name);
}

function loadInputs(cx: Context, only?: string): void {
  const { b, tree, frame } = cx;
  for (const [name, node] of frame.survey.inputs) {
    const input = inputAt(tree, node);
    if (!input || (only && input.array !== only)) continue;
    const entry = b.load(readVariable(cx, input.array, node), input.key, node);
    const value =
      input.array === SESSION ? b.either([entry, b.load(b.import(SESSION, node), name, node)], node) : entry;
    b.write(variableOf(cx, frame, name), value, node);
  }
}

/** A global is this file's shared variable, or that of a file which runs with it. */
export function readGlobal({ b, shared }: Context, name: string, at: number): Value {
  const own = shared.get(name);
  const others = b.load(b.name(Outside.global, at), name, at);
  return own ? b.either([b.read(own, at), others], at) : others;
}

export function writeShared({ b, shared }: Context, key: string, value: Value, at: number): void {
  const variable = shared.get(key);
  if (variable) b.write(variable, value, at);
}

export function declareGlobal(cx: Context, name: string, at: number): void {
  const variable = cx.shared.get(name);
  if (!variable) return;
  cx.frame.variables.set(name, variable);
  cx.b.write(variable, readGlobal(cx, name, at), at);
}

/** Gives a start value to each variable that is not a parameter and may be used before it is assigned. */
export function startVariables(cx: Context): void {
  const { b, tree, frame } = cx;
  const start = (name: string, value: Value, at: number): void => b.write(variableOf(cx, frame, name), value, at);
  for (const [name, node] of frame.survey.variables) {
    if (frame.variables.has(name) || name === '$this') continue;
    if (isSuperglobal(name)) {
      if (frame.survey.assigned.has(name)) start(name, readVariable(cx, name, node), node);
      continue;
    }
    if (isAssigned(tree, node)) continue;
    // An unset variable that is passed to a function is there to be filled, as the matches of `preg_match` are.
    const isArray = frame.survey.mutated.has(name) || tree.type(tree.parent(node)) === 'argument';
    const starts = isArray ? [b.list([], node)] : [];
    if (!frame.outer) starts.push(b.load(b.name(Outside.script, node), name, node));
    if (!frame.outer && frame.survey.echoes)
      starts.push(b.load(b.load(b.name(Outside.script, node), EXTRACTED, node), name.slice(1), node));
    const [first] = starts;
    if (first !== undefined) start(name, starts.length > 1 ? b.either(starts, node) : first, node);
    if (!frame.outer && frame.survey.mutated.has(name)) cx.unshared.add(name);
  }
  loadInputs(cx);
}

export function shareVariables(cx: Context, names: Iterable<string>, at: number): void {
  for (const name of names) {
    const where = cx.frame.survey.variables.get(name) ?? at;
    if (cx.shared.has(name) && !cx.file.globals.has(name)) writeShared(cx, name, readVariable(cx, name, where), where);
  }
}

/** An included file reads the variables that are set, and may fill those that are blank or not yet mentioned. */
export function aroundInclude(cx: Context, include: number, run: () => void): void {
  const { b, frame } = cx;
  if (frame.outer) {
    if (frame.extracted) writeShared(cx, EXTRACTED, b.read(frame.extracted, include), include);
    run();
    return;
  }
  shareVariables(cx, cx.unshared, include);
  cx.unshared.clear();
  run();
  for (const name of [...cx.blank, ...(frame.survey.unsetAfter.get(include) ?? [])]) {
    if (name === '$this' || isSuperglobal(name)) continue;
    const filled = b.load(b.name(Outside.included, include), name, include);
    b.write(variableOf(cx, frame, name), b.either([readVariable(cx, name, include), filled], include), include);
  }
  cx.blank.clear();
}

export function dynamicVariables({ b, frame }: Context, at: number): Value {
  if (!frame.dynamic) {
    frame.dynamic = b.temporary();
    b.write(frame.dynamic, b.object(at), at);
  }
  return b.read(frame.dynamic, at);
}

/** Takes the variables that are first mentioned after `at`, and not by an assignment, from an array's entries. */
export function extractVariables(cx: Context, array: Value, at: number): void {
  const { b, tree, frame } = cx;
  frame.extracted ??= b.temporary();
  b.write(frame.extracted, array, at);
  let left = EXTRACTED_VARIABLES;
  for (const [name, node] of frame.survey.variables) {
    const isOpen = node >= tree.after(at) && !isAssigned(tree, node) && name !== '$this' && !isSuperglobal(name);
    if (!isOpen || frame.parameters.has(name)) continue;
    if (left-- === 0) return;
    writeVariable(cx, name, b.load(array, name.slice(1), node), node);
  }
}
