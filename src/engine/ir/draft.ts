// A function while it is being built: blocks of instruction objects that still read and write variables.
import type { FunctionInfo } from './file.ts';
import { Exit, NONE, type Op, type Value } from './instructions.ts';

export interface Variable {
  name: string;
  owner: DraftFunction;
  /** Seen by a closure or another file, so it lives in a cell and not in SSA values. */
  inCell: boolean;
  /** The declared type, which every write in the owner takes on. */
  type: Value;
}

export const READ = -2;
export const WRITE = -3;

export interface DraftInstruction {
  /** Unique in the file. */
  id: Value;
  op: Op | typeof READ | typeof WRITE;
  a: Value;
  b: Value;
  c: Value;
  immediate: number;
  list: Value[] | undefined;
  variable: Variable | undefined;
  start: number;
  end: number;
}

export interface Block {
  instructions: DraftInstruction[];
  exit: Exit;
  value: Value;
  next: Block | undefined;
  other: Block | undefined;
  /** Position in reverse post-order, once the function is complete. */
  order: number;
  /** In order of position. A phi's operands follow this order. */
  predecessors: Block[];
}

export interface DraftFunction {
  index: number;
  info: FunctionInfo;
  blocks: Block[];
}

export function newBlock(): Block {
  return {
    instructions: [],
    exit: Exit.Return,
    value: NONE,
    next: undefined,
    other: undefined,
    order: NONE,
    predecessors: [],
  };
}

export function newInstruction(id: Value, op: DraftInstruction['op'], start: number, end: number): DraftInstruction {
  return { id, op, a: NONE, b: NONE, c: NONE, immediate: NONE, list: undefined, variable: undefined, start, end };
}
