// A class that catches calls of methods which it lacks mostly hands them to an object in one of its fields.
import { Op } from '../ir/instructions.ts';
import type { Fn, Forwarder } from './entities.ts';
import { literalKey } from './operands.ts';

export function forwarderOf({ body, base, self, returned }: Fn): Forwarder {
  const keys = new Set<string>();
  for (let value = 0; value < body.size; value++) {
    const key = body.op(value) === Op.Load && base + body.a(value) === self ? literalKey(body, value) : undefined;
    if (key !== undefined) keys.add(key);
  }
  return { keys: [...keys], returnsItself: returned.includes(self) };
}
