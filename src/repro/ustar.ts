// Plain USTAR, byte for byte the same for the same entries. tar-stream would add PAX headers for non-ASCII names.

export interface TarEntry {
  path: string;
  bytes: Uint8Array;
  executable?: boolean;
}

const BLOCK = 512;
const NAME_BYTES = 100;
const PREFIX_BYTES = 155;

export function fitsUstar(path: string): boolean {
  return splitPath(path) !== undefined;
}

/** Entries are sorted by path, and carry no time and no owner. */
export function packUstar(entries: TarEntry[]): Buffer {
  const sorted = entries.toSorted((a, b) => Buffer.compare(Buffer.from(a.path), Buffer.from(b.path)));
  const padding = (size: number): Buffer => Buffer.alloc((BLOCK - (size % BLOCK)) % BLOCK);
  return Buffer.concat([
    ...sorted.flatMap((entry) => [header(entry), entry.bytes, padding(entry.bytes.length)]),
    Buffer.alloc(2 * BLOCK),
  ]);
}

function header({ path, bytes, executable }: TarEntry): Buffer {
  const parts = splitPath(path);
  if (!parts) throw new Error(`The path ${path} is too long for a USTAR archive`);
  const block = Buffer.alloc(BLOCK);
  const octal = (value: number, offset: number, digits: number): number =>
    block.write(`${value.toString(8).padStart(digits, '0')}\0`, offset);

  block.set(parts.name, 0);
  octal(executable ? 0o755 : 0o644, 100, 7);
  octal(0, 108, 7); // uid
  octal(0, 116, 7); // gid
  octal(bytes.length, 124, 11);
  octal(0, 136, 11); // mtime
  block.fill(' ', 148, 156); // The checksum counts its own field as spaces.
  block.write('0', 156); // A regular file.
  block.write('ustar\u000000', 257);
  block.set(parts.prefix, 345);
  const checksum = block.reduce((sum, byte) => sum + byte, 0);
  octal(checksum, 148, 6);
  return block;
}

/** A long path is stored in two fields, cut at a slash. */
function splitPath(path: string): { prefix: Buffer; name: Buffer } | undefined {
  const bytes = Buffer.from(path);
  if (bytes.length <= NAME_BYTES) return { prefix: Buffer.alloc(0), name: bytes };
  const slash = bytes.indexOf('/', bytes.length - NAME_BYTES - 1);
  if (slash <= 0 || slash > PREFIX_BYTES) return undefined;
  return { prefix: bytes.subarray(0, slash), name: bytes.subarray(slash + 1) };
}
