// The analysis of a unit's program is reused while nothing that it was made from has changed. Tests and skipped files
// are no part of it, and neither is the reason why a file counts as the program's.
import { sha256 } from '../../platform/hash.ts';
import type { FileIR } from '../ir/file.ts';
import type { Analysis } from './analyse.ts';
import type { KeptProgram } from './remembered.ts';
import type { UnitTexts } from './unit-texts.ts';

export interface Reuse {
  /** A hash of all that the analysis is given beside the program's files. */
  context: string;
  earlier: KeptProgram[];
}

export async function recallOrAnalyseProgram(
  reuse: Reuse | undefined,
  files: FileIR[],
  texts: UnitTexts,
  analyse: (readText: (path: string) => string) => Promise<Analysis>,
): Promise<KeptProgram> {
  const key = sha256(
    JSON.stringify([reuse?.context, files.map(({ path, standing }) => [path, texts.hash(path), standing])]),
  );
  const known = reuse?.earlier.find(
    (one) => one.key === key && [...one.read].every(([path, hash]) => texts.hash(path) === hash),
  );
  if (known) return known;
  const read: KeptProgram['read'] = new Map();
  const analysis = await analyse((path) => {
    read.set(path, texts.hash(path));
    return texts.read(path);
  });
  return { key, analysis, read };
}
