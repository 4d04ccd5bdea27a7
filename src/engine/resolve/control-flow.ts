import type { Body } from '../ir/body.ts';
import { Exit, NONE, type Value } from '../ir/instructions.ts';

function blockOf(body: Body, value: Value): number {
  let block = 0;
  while (body.blockStart(block + 1) <= value) block++;
  return block;
}

/** Exceptions aside. */
function isReachable(body: Body, from: number, to: number, avoiding: number): boolean {
  const seen = new Set([from]);
  for (const block of seen) {
    if (block === avoiding) continue;
    if (block === to) return true;
    for (const next of [body.next(block), body.exit(block) === Exit.Branch ? body.other(block) : NONE]) {
      if (next !== NONE) seen.add(next);
    }
  }
  return false;
}

/** Whether a setting goes with a use: it is on every path to the use, or comes after it. */
export function accompanies(body: Body, setting: Value, use: Value): boolean {
  const [settingBlock, useBlock] = [blockOf(body, setting), blockOf(body, use)];
  if (settingBlock > useBlock) return isReachable(body, useBlock, settingBlock, NONE);
  return !isReachable(body, 0, useBlock, settingBlock);
}
