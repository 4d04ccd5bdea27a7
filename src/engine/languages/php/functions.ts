// Functions, methods, closures and arrow functions.
import type { ParameterSpec, Variable } from '../../ir/builder.ts';
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { lowerAttributes, REFERENT } from './calls.ts';
import type { Context } from './context.ts';
import { documentedParameters, documentedType } from './docblocks.ts';
import { type BodySurvey, isSuperglobal, surveyBody } from './survey.ts';
import { typeOr } from './types.ts';
import { newFrame, readVariable, startVariables, variableOf, writeVariable } from './variables.ts';

export function parameterName({ tree }: Context, parameter: number): string {
  return tree.text(tree.field(parameter, 'name')).replace(/^&?\s*\$/, '');
}

function parameterSpec(cx: Context, at: number, documented: Map<string, Value>): ParameterSpec {
  const spec = { name: parameterName(cx, at), at, annotations: lowerAttributes(cx, at) };
  if (cx.tree.type(at) === 'variadic_parameter') return { ...spec, rest: 'positional' };
  return { ...spec, type: typeOr(cx, cx.tree.field(at, 'type'), documented.get(spec.name)) };
}

function bindParameter(cx: Context, parameter: number, given: Value): void {
  const { b, tree, frame } = cx;
  const name = parameterName(cx, parameter);
  const fallback = tree.field(parameter, 'default_value');
  const hasDefault = fallback !== NO_NODE && tree.type(fallback) !== 'null';
  const value = hasDefault ? b.logical('coalesce', given, () => cx.expression(fallback), parameter) : given;
  const byReference = tree.field(parameter, 'reference_modifier') !== NO_NODE;
  const isCopied = !byReference && frame.survey.mutated.has(`$${name}`);
  frame.parameters.add(`$${name}`);
  writeVariable(cx, `$${name}`, isCopied ? b.copy(value, parameter) : value, parameter);
  if (byReference) frame.mirrors.set(`$${name}`, (written, at) => b.store(given, REFERENT, written, at));
  if (tree.type(parameter) === 'property_promotion_parameter') b.store(b.self(parameter), name, value, parameter);
}

interface Capture {
  name: string;
  variable: Variable;
  byReference: boolean;
  at: number;
}

/** A capture by value is a copy made now, so that the variable itself stays out of the closure. */
function capture(cx: Context, name: string, byReference: boolean, at: number): Capture {
  const variable = byReference ? variableOf(cx, cx.frame, name) : cx.b.temporary(name);
  if (!byReference) cx.b.write(variable, readVariable(cx, name, at), at);
  return { name, variable, byReference, at };
}

function capturesOf(cx: Context, node: number, survey: BodySurvey, parameters: ParameterSpec[]): Capture[] {
  const { tree } = cx;
  if (tree.type(node) === 'arrow_function') {
    const own = new Set(['$this', ...parameters.map(({ name }) => `$${name}`)]);
    const free = [...survey.variables].filter(([name]) => !own.has(name) && !isSuperglobal(name));
    return free.map(([name, at]) => capture(cx, name, false, at));
  }
  return tree.children(tree.childOfType(node, 'anonymous_function_use_clause')).map((used) => {
    const byReference = tree.type(used) === 'by_ref';
    return capture(cx, tree.text(byReference ? tree.firstChild(used) : used), byReference, used);
  });
}

/** Gives the function's index. */
export function lowerFunction(cx: Context, node: number): number {
  const { b, tree } = cx;
  const body = tree.field(node, 'body');
  const survey = surveyBody(tree, body);
  const parameterNodes = tree.children(tree.field(node, 'parameters'));
  const documented = documentedParameters(cx, node);
  const parameters = parameterNodes.map((parameter) => parameterSpec(cx, parameter, documented));
  const captures = capturesOf(cx, node, survey, parameters);
  const isClosure = tree.type(node) === 'anonymous_function' || tree.type(node) === 'arrow_function';
  const spec = {
    name: tree.text(tree.field(node, 'name')),
    parameters,
    returnType: typeOr(cx, tree.field(node, 'return_type'), documentedType(cx, node, 'return')),
    annotations: lowerAttributes(cx, node),
    lexicalThis: isClosure,
    generator: survey.yields,
    abstract: body === NO_NODE,
  };
  const outer = cx.frame;
  cx.frame = newFrame(survey, outer);
  const index = b.function(spec, node, (values) => {
    for (const { name, variable, byReference, at } of captures) {
      cx.frame.parameters.add(name);
      if (byReference) cx.frame.variables.set(name, variable);
      else writeVariable(cx, name, b.read(variable, at), at);
    }
    parameterNodes.forEach((parameter, i) => {
      bindParameter(cx, parameter, values[i] as Value);
    });
    startVariables(cx);
    if (tree.type(body) === 'compound_statement') cx.statement(body);
    else if (body !== NO_NODE) b.return(cx.expression(body));
  });
  cx.frame = outer;
  return index;
}
