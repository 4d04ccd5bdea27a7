import { foldOperator } from '../ir/fold.ts';
import { Op, type Value } from '../ir/instructions.ts';
import { both, NEVER, NO_FACTS, possible } from './facts.ts';
import type { Frame } from './frame.ts';
import { asCondition, containment, equality, factsOn, membership, negation } from './guards.ts';
import { asNumber } from './scalars.ts';
import { concatenate } from './text.ts';
import { IS_TEXT, NUMERIC, UNTREATED } from './treatment.ts';
import { CLEAN, constantValue, fromRefs, isFresh, type Val } from './values.ts';

/** A comparison of a test's result with a constant, as a condition. Undefined when it is nothing of the kind. */
function comparedResult(operator: string, value: Val, { constant }: Val): Val | undefined {
  if (value.meaning?.kind === 'index' && (typeof constant === 'number' || constant === false)) {
    const found = { ...CLEAN, ifTrue: value.meaning.ifFound, ifFalse: value.meaning.ifMissing };
    // PHP's searches fail with `false`.
    const test = `${operator} ${constant === false ? -1 : constant}`;
    if (test === '!= -1' || test === '> -1' || test === '>= 0') return found;
    return test === '== -1' || test === '< 0' || test === '<= -1' ? negation(found) : undefined;
  }
  if (constant === undefined || typeof constant === 'string') return undefined;
  const asTest = { ...CLEAN, ifTrue: possible(value.ifTrue), ifFalse: possible(value.ifFalse) };
  if (asTest.ifTrue.length === 0 && asTest.ifFalse.length === 0) return undefined;
  if (operator === '>' && constant === 0) return asTest;
  if (operator !== '==' && operator !== '!=') return undefined;
  return Boolean(constant) === (operator === '==') ? asTest : negation(asTest);
}

const MIRRORED: Record<string, string> = { '<': '>', '>': '<', '<=': '>=', '>=': '<=' };

function compare(frame: Frame, operator: string, left: Val, right: Val): Val {
  const result = comparedResult(operator, left, right) ?? comparedResult(MIRRORED[operator] ?? operator, right, left);
  if (result) return result;
  if (operator !== '==' && operator !== '!=') return CLEAN;
  const common = [left.meaning, right.meaning].find((meaning) => meaning?.kind === 'common');
  if (common) return operator === '==' ? { ...CLEAN, ifTrue: common.ifEqual } : { ...CLEAN, ifFalse: common.ifEqual };
  const [tested, other] = right.constant === null ? [left, right] : [right, left];
  const isPresent = other.constant === null && tested.ifFalse === NEVER;
  const equal = isPresent ? constantValue(false) : asCondition(equality(frame, left, right));
  return operator === '==' ? equal : negation(equal);
}

function typeTest(frame: Frame, value: Val, type: Value): Val {
  const { program, hierarchy } = frame.context.resolution;
  const types = program.graph.at(frame.fn.base + type);
  const [only] = types;
  if (only?.kind === 'class' && types.length === 1 && value.types?.length && value.ifFalse === NEVER) {
    const answers = value.types.map((own) => own.kind === 'instance' && hierarchy.lineage(own.of).includes(only));
    const isNominal = !frame.fn.language.traits.structuralInterfaces;
    if (isNominal && answers.every((answer) => answer === answers[0])) return constantValue(answers[0] === true);
  }
  if (only?.kind !== 'library' || types.length > 1) return CLEAN;
  const isText = /(^|\.)str(ing)?$/i.test(only.state.path);
  const learnt = only.state.option('scalar') ? NUMERIC : isText ? IS_TEXT : UNTREATED;
  return asCondition({ ifPassed: factsOn(frame, value, learnt), ifFailed: NO_FACTS });
}

export function operate(frame: Frame, value: Value): Val {
  const { body, language } = frame.fn;
  const operator = body.text(value);
  if (operator === 'await') return CLEAN;
  const left = frame.get(body.a(value));
  const right = frame.get(body.b(value));
  if (operator !== '+') {
    frame.want(left);
    frame.want(right);
  }
  if (operator === 'not') return negation(left);
  if (operator === 'negate')
    return typeof left.constant === 'number' ? constantValue(-left.constant) : asNumber(frame, fromRefs(left.refs));
  if (operator === 'typeof') return { ...CLEAN, meaning: { kind: 'typeof', of: left } };
  if (operator === 'is') return typeTest(frame, left, body.b(value));
  if (operator === 'in') {
    const [member, contains] = [membership(frame, left, right), containment(frame, right, left)];
    return asCondition({
      ...contains,
      ifPassed: both(member.ifPassed, contains.ifPassed),
      passed: member.passed ?? contains.passed,
    });
  }
  if (left.constant !== undefined && right.constant !== undefined) {
    const folded = foldOperator(operator, left.constant, right.constant, language.traits);
    if (folded !== undefined) return constantValue(folded);
  }
  if (operator === '+') return add(frame, value, left, right);
  if (/^[=!<>]/.test(operator)) return compare(frame, operator, left, right);
  const number = asNumber(frame, fromRefs([...left.refs, ...right.refs]));
  // As in `ok &= check(x)`: the result is true only if both sides are.
  return operator === '&' ? { ...number, ifTrue: both(left.ifTrue, right.ifTrue) } : number;
}

function add(frame: Frame, value: Value, left: Val, right: Val): Val {
  const { body, base } = frame.fn;
  const isList = (operand: Val): boolean =>
    operand.refs.every(isFresh) && frame.memory.positions(operand) !== undefined;
  if (isList(left) && isList(right) && body.op(body.a(value)) !== Op.Constant) {
    const list = frame.newObject(base + value, undefined, undefined, true);
    for (const part of [left, right]) frame.memory.spread(list, part);
    return list;
  }
  if (typeof right.constant === 'number') frame.want(left);
  return concatenate(frame, [left, right], frame.hop('text', body.span(value)));
}
