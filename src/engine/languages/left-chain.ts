import type { Value } from '../ir/instructions.ts';
import { NO_NODE } from './syntax-tree.ts';

export interface ChainLowering<Context> {
  /** The operand that is evaluated first, or NO_NODE at the start of the chain. */
  leftOperand(context: Context, node: number): number;
  primary(context: Context, node: number): Value;
  extend(context: Context, left: Value, node: number): Value;
}

/** Lowers `a + b + c` or `a.f().g()` in a loop, so that a long chain does not count as nesting. */
export function lowerChain<Context>(context: Context, node: number, steps: ChainLowering<Context>): Value {
  const chain: number[] = [];
  let first = node;
  for (let left = steps.leftOperand(context, first); left !== NO_NODE; left = steps.leftOperand(context, first)) {
    chain.push(first);
    first = left;
  }
  return chain.reduceRight((value, link) => steps.extend(context, value, link), steps.primary(context, first));
}
