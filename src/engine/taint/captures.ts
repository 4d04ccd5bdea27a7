import { Body } from '../ir/body.ts';
import type { FileIR } from '../ir/file.ts';
import { Op } from '../ir/instructions.ts';

const byFile = new WeakMap<FileIR, number[][]>();

/** The functions around this one, top-level code aside, if it or its own closures use a variable of any. */
export function capturedOwners(file: FileIR, index: number): number[] {
  let owners = byFile.get(file);
  if (!owners) {
    const sets = file.functions.map(() => new Set<number>());
    // A function comes after the one around it, so going backwards hands each set outwards complete.
    for (let current = sets.length - 1; current > 0; current--) {
      const body = new Body(file, current);
      const own = sets[current] as Set<number>;
      for (let value = 0; value < body.size; value++) {
        if (body.op(value) === Op.ReadCell || body.op(value) === Op.WriteCell) own.add(body.cell(value).owner);
      }
      own.delete(current);
      own.delete(0);
      for (const owner of own) sets[body.info.parent]?.add(owner);
    }
    const around = (inner: number): number[] => {
      const parents: number[] = [];
      for (let at = file.functions[inner]?.parent ?? 0; at > 0; at = file.functions[at]?.parent ?? 0) parents.push(at);
      return parents;
    };
    owners = sets.map((set, inner) => (set.size > 0 ? around(inner) : []));
    byFile.set(file, owners);
  }
  return owners[index] ?? [];
}
