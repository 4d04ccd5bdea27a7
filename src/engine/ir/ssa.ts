// Turns a function's variable reads and writes into SSA values. Iterative throughout, as input sets the depth.
import { withRoom } from './compact.ts';
import {
  type Block,
  type DraftFunction,
  type DraftInstruction,
  newInstruction,
  READ,
  type Variable,
  WRITE,
} from './draft.ts';
import { NONE, Op, type Value } from './instructions.ts';
import { limits } from './limits.ts';

/** Values that stand for other values, across a whole file. */
export class Aliases {
  /** Each value's target plus two, so that 0 is no target and `NONE` can be one. */
  private targets: Int32Array;

  constructor(valueCount: number) {
    this.targets = new Int32Array(valueCount);
  }

  set(value: Value, target: Value): void {
    this.targets = withRoom(this.targets, value + 1);
    this.targets[value] = target + 2;
  }

  delete(value: Value): void {
    if (this.has(value)) this.targets[value] = 0;
  }

  has(value: Value): boolean {
    return value >= 0 && value < this.targets.length && this.targets[value] !== 0;
  }

  resolve(value: Value): Value {
    if (!this.targets[value]) return value;
    let resolved = value;
    while (this.has(resolved)) resolved = (this.targets[resolved] as number) - 2;
    if (resolved !== value) this.targets[value] = resolved + 2;
    return resolved;
  }
}

/** Sorts the blocks into reverse post-order, unreachable ones last, and returns how many are reachable. */
function orderBlocks(fn: DraftFunction): number {
  const entry = fn.blocks[0] as Block;
  const finished: Block[] = [];
  const seen = new Set([entry]);
  const stack = [entry];
  for (let block = stack.at(-1); block; block = stack.at(-1)) {
    const successor = [block.other, block.next].find((candidate) => candidate && !seen.has(candidate));
    if (successor) {
      seen.add(successor);
      stack.push(successor);
    } else finished.push(stack.pop() as Block);
  }
  finished.reverse();
  for (const block of finished) {
    block.next?.predecessors.push(block);
    block.other?.predecessors.push(block);
  }
  // Unreachable code is kept, since declarations in it still matter to linking.
  const unreachable = fn.blocks.filter((block) => !seen.has(block) && block.instructions.length > 0);
  for (const block of unreachable) block.next = block.other = undefined;
  fn.blocks = finished.concat(unreachable);
  fn.blocks.forEach((block, order) => {
    block.order = order;
  });
  return finished.length;
}

/** Ignores back edges, which is exact for structured control flow. */
function immediateDominators(blocks: Block[], reachable: number): Int32Array {
  const dominators = new Int32Array(blocks.length);
  for (let order = 1; order < reachable; order++) {
    let common = NONE;
    const { predecessors } = blocks[order] as Block;
    // From the last, so that the many calls of a long `try` are walked up once and not once each.
    for (let index = predecessors.length - 1; index >= 0; index--) {
      let other = (predecessors[index] as Block).order;
      if (other >= order) continue;
      if (common === NONE) common = other;
      while (common !== other) {
        if (common > other) common = dominators[common] as number;
        else other = dominators[other] as number;
      }
    }
    dominators[order] = common;
  }
  return dominators;
}

/** Numbers the dominator tree so that each block's descendants follow it, which makes a test two comparisons. */
function dominanceOf(dominators: Int32Array): (upper: number, lower: number) => boolean {
  const sizes = dominators.map(() => 1);
  for (let order = dominators.length - 1; order > 0; order--)
    (sizes[dominators[order] as number] as number) += sizes[order] as number;
  const places = dominators.map(() => 0);
  const taken = dominators.map(() => 1);
  for (let order = 1; order < dominators.length; order++) {
    const parent = dominators[order] as number;
    places[order] = (places[parent] as number) + (taken[parent] as number);
    (taken[parent] as number) += sizes[order] as number;
  }
  return (upper, lower) => {
    const distance = (places[lower] as number) - (places[upper] as number);
    return distance >= 0 && distance < (sizes[upper] as number);
  };
}

/** Thousands of variables across thousands of branches need millions of phis. A cell holds all that is ever written. */
function keepInCells(fn: DraftFunction, drafted: DraftInstruction[][], aliases: Aliases): void {
  for (const [index, block] of fn.blocks.entries()) {
    block.instructions = drafted[index] as DraftInstruction[];
    for (const { id } of block.instructions) aliases.delete(id);
  }
}

/** Most functions are one block, followed by the empty ones that their returns began. */
const isStraight = ({ blocks }: DraftFunction): boolean =>
  blocks.every((block, index) => (index === 0 ? !block.next && !block.other : block.instructions.length === 0));

/** Gives up, having changed nothing that matters, when a variable is read before it is written. */
function promoteStraight(fn: DraftFunction, aliases: Aliases): boolean {
  const block = fn.blocks[0] as Block;
  const written = new Map<Variable, Value>();
  const kept: DraftInstruction[] = [];
  for (const instruction of block.instructions) {
    const { variable } = instruction;
    if (!variable || variable.inCell) kept.push(instruction);
    else if (instruction.op === WRITE) written.set(variable, instruction.a);
    else if (written.has(variable)) aliases.set(instruction.id, written.get(variable) as Value);
    else return false;
  }
  block.instructions = kept;
  block.order = 0;
  fn.blocks = [block];
  return true;
}

export function promoteVariables(fn: DraftFunction, aliases: Aliases, newId: () => Value): void {
  if (isStraight(fn) && promoteStraight(fn, aliases)) return;
  const reachable = orderBlocks(fn);
  const dominates = dominanceOf(immediateDominators(fn.blocks, reachable));
  const drafted = fn.blocks.map(({ instructions }) => instructions);
  const size = drafted.reduce((sum, { length }) => sum + length, 0);
  let steps = limits.ssaStepsPerFunction + size * limits.ssaStepsPerInstruction;
  const lastWrites = new Map<Variable, Map<Block, Value>>();
  const exposedReads: [DraftInstruction, Block][] = [];

  for (const block of fn.blocks) {
    block.instructions = block.instructions.filter((instruction) => {
      const { variable } = instruction;
      if (!variable || variable.inCell) return true;
      let writes = lastWrites.get(variable);
      if (!writes) {
        writes = new Map();
        lastWrites.set(variable, writes);
      }
      if (instruction.op === WRITE) writes.set(block, instruction.a);
      const written = writes.get(block);
      if (instruction.op !== READ) return false;
      if (written === undefined) exposedReads.push([instruction, block]);
      else aliases.set(instruction.id, written);
      return false;
    });
  }

  const unset = newInstruction(newId(), Op.Unknown, fn.info.start, fn.info.start);
  let unsetIsRead = false;
  const phis: [DraftInstruction, Block, Variable][] = [];
  const atEntry = new Map<Variable, Map<Block, Value>>();

  const valueAtEntry = (variable: Variable, start: Block): Value => {
    const writes = lastWrites.get(variable) as Map<Block, Value>;
    if (writes.size === 1) {
      const [[writer, value]] = [...writes] as [[Block, Value]];
      if (writer !== start && dominates(writer.order, start.order)) return value;
    }
    const known = atEntry.get(variable) ?? new Map<Block, Value>();
    atEntry.set(variable, known);
    const walked: Block[] = [];
    let block = start;
    let value = known.get(block);
    while (value === undefined) {
      walked.push(block);
      steps -= block.predecessors.length;
      if (block.predecessors.length === 0 || writes.size === 0) {
        unsetIsRead = true;
        value = unset.id;
      } else if (block.predecessors.length > 1) {
        const phi = newInstruction(newId(), Op.Phi, fn.info.start, fn.info.start);
        phis.push([phi, block, variable]);
        value = phi.id;
      } else {
        block = block.predecessors[0] as Block;
        value = writes.get(block) ?? known.get(block);
      }
    }
    for (const visited of walked) known.set(visited, value);
    return value;
  };

  for (const [read, block] of exposedReads)
    if (steps > 0) aliases.set(read.id, valueAtEntry(read.variable as Variable, block));
  // The list grows while operands are filled in.
  for (const [phi, block, variable] of phis) {
    if (steps <= 0) break;
    phi.list = block.predecessors.map((from) => lastWrites.get(variable)?.get(from) ?? valueAtEntry(variable, from));
  }

  if (steps <= 0) {
    keepInCells(fn, drafted, aliases);
    return;
  }

  phis.sort((left, right) => left[1].order - right[1].order);
  removeTrivialPhis(
    phis.map(([phi]) => phi),
    aliases,
  );
  const needed = phis.filter(([phi]) => !aliases.has(phi.id));
  const blocks = new Set(needed.map(([, block]) => block));
  // Turned round, a block takes any number of phis at its start without moving the rest each time.
  for (const block of blocks) block.instructions.reverse();
  for (const [phi, block] of needed) block.instructions.push(phi);
  for (const block of blocks) block.instructions.reverse();
  if (unsetIsRead) fn.blocks[0]?.instructions.unshift(unset);
}

function removeTrivialPhis(phis: DraftInstruction[], aliases: Aliases): void {
  for (let changed = true; changed; ) {
    changed = false;
    for (const phi of phis) {
      if (aliases.has(phi.id)) continue;
      const operands = new Set(phi.list?.map((operand) => aliases.resolve(operand)));
      operands.delete(phi.id);
      if (operands.size !== 1) continue;
      aliases.set(phi.id, [...operands][0] as Value);
      changed = true;
    }
  }
}
