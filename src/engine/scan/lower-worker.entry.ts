import { lowerSource, type SourceFile } from './lower-source.ts';
import { SharedBytes } from './shared-bytes.ts';

const shared = new SharedBytes();

export default async function lowerBatch(files: SourceFile[]): Promise<Uint8Array[]> {
  const packed: Uint8Array[] = [];
  try {
    for (const file of files) packed.push(shared.keep(await lowerSource(file)));
  } catch {
    // The parser cannot be trusted after this. Ending the thread makes the pool start a new one.
    process.exit(1);
  }
  return packed;
}
