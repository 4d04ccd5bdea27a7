// A language with more code than the heap can hold is analysed without its largest files, which the report names.
import { getHeapStatistics } from 'node:v8';
import { limits } from '../ir/limits.ts';

interface Packed {
  packed: Uint8Array | null;
}

const sizeOf = ({ packed }: Packed): number => packed?.length ?? 0;

export function pastMemory<File extends Packed>(files: File[], heap = getHeapStatistics().heap_size_limit): Set<File> {
  let room = heap / limits.heapPerLoweredByte;
  return new Set(
    files
      .toSorted((a, b) => sizeOf(a) - sizeOf(b))
      .filter((file) => {
        room -= sizeOf(file);
        return room < 0;
      }),
  );
}
