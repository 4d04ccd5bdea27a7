// What lowering makes of one file, and the form in which that crosses threads and enters the cache.
import { deserialize, serialize } from 'node:v8';
import type { ConfigEntry } from '../checks/config-files.ts';
import type { Shaped } from '../checks/secret-text.ts';
import type { FileIR } from '../ir/file.ts';
import type { Operation } from '../routes/openapi-operations.ts';
import { type Reason, reason } from './skip-reasons.ts';

/** With both an IR and a reason, the file is partly analysed. */
export interface Lowered {
  ir: FileIR | null;
  reason: Reason | null;
  lines: number;
  /** A config file's entries whose keys mention a secret, and all of them as JSON, which few files are asked for. */
  secretEntries?: ConfigEntry[];
  entries?: string;
  shaped?: Shaped[];
  operations?: Operation[];
}

type Tables = Pick<FileIR, 'functions' | 'classes' | 'cells' | 'comments' | 'texts'>;
type Columns = Pick<FileIR, 'code' | 'blocks' | 'lists'>;
/** Many small objects are read much faster from JSON. Constants stay out of it, since it has no infinity. */
type Packed = Omit<Lowered, 'ir'> & { ir: Omit<FileIR, keyof Tables | keyof Columns> | null; tables?: string };

const COLUMNS = 3;

/** The columns' lengths, then the columns, then the rest. The columns are later read where they lie. */
function joined(columns: Int32Array[], rest: Packed): Uint8Array {
  const lengths = Int32Array.from({ length: COLUMNS }, (_, index) => columns[index]?.length ?? 0);
  const asBytes = ({ buffer, byteOffset, byteLength }: Int32Array): Uint8Array =>
    new Uint8Array(buffer, byteOffset, byteLength);
  return Buffer.concat([...[lengths, ...columns].map(asBytes), serialize(rest)]);
}

export function packLowered(lowered: Lowered): Uint8Array {
  if (!lowered.ir) return joined([], lowered);
  const { functions, classes, cells, comments, texts, code, blocks, lists, ...ir } = lowered.ir;
  const tables: Tables = { functions, classes, cells, comments, texts };
  return joined([code, blocks, lists], { ...lowered, ir, tables: JSON.stringify(tables) });
}

/** Null stands for a file that killed its parser. */
export function unpackLowered(packed: Uint8Array | null): Lowered {
  if (!packed) return { ir: null, reason: reason('parser_died'), lines: 0 };
  const { buffer, byteOffset } = packed.byteOffset % 4 === 0 ? packed : new Uint8Array(packed);
  let offset = 0;
  const take = (length = 0): Int32Array => {
    const column = new Int32Array(buffer, byteOffset + offset, length);
    offset += column.byteLength;
    return column;
  };
  const lengths = take(COLUMNS);
  const columns: Columns = { code: take(lengths[0]), blocks: take(lengths[1]), lists: take(lengths[2]) };
  const { ir, tables = '{}', ...rest } = deserialize(packed.subarray(offset)) as Packed;
  return { ...rest, ir: ir && Object.assign(ir, columns, JSON.parse(tables) as Tables) };
}
