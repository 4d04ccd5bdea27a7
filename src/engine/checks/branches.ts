// Which parts of a function can run together.
import type { Body } from '../ir/body.ts';
import { Exit, NONE, type Value } from '../ir/instructions.ts';
import { append } from '../resolve/hierarchy.ts';

/** A condition only ever excuses a finding, so none is lost by looking no further. */
const NEAREST_CONDITIONS = 8;

export function blockOf(body: Body, value: Value): number {
  let [low, high] = [0, body.info.blockCount - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (body.blockStart(middle) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

const successors = (body: Body, block: number): number[] =>
  [body.next(block), body.other(block)].filter((next) => next !== NONE);

function closure(start: number, step: (block: number) => number[]): Set<number> {
  const found = new Set([start]);
  for (const block of found) for (const next of step(block)) found.add(next);
  return found;
}

function blocksBefore(body: Body, value: Value): Set<number> {
  const predecessors = new Map<number, number[]>();
  for (let block = 0; block < body.info.blockCount; block++) {
    for (const next of successors(body, block)) append(predecessors, next, block);
  }
  return closure(blockOf(body, value), (block) => predecessors.get(block) ?? []);
}

/** The blocks of every path through an instruction. */
export function blocksAround(body: Body, value: Value): Set<number> {
  return new Set([...blocksBefore(body, value), ...closure(blockOf(body, value), (block) => successors(body, block))]);
}

/** The conditions that every path to an instruction tests, and that can turn a path away from it. */
export function conditionsOver(body: Body, value: Value): Value[] {
  const before = blocksBefore(body, value);
  const isUnavoidable = (branch: number): boolean =>
    !closure(0, (block) => (block === branch ? [] : successors(body, block))).has(blockOf(body, value));
  return [...before]
    .filter(
      (block) => body.exit(block) === Exit.Branch && before.has(body.next(block)) !== before.has(body.other(block)),
    )
    .slice(0, NEAREST_CONDITIONS)
    .filter(isUnavoidable)
    .map((block) => body.exitValue(block));
}
