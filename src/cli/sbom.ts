import { resolve } from 'node:path';
import { localSbom } from '../app/dependencies/local-sbom.ts';
import { plural, printableJson, visible } from '../formats/words.ts';
import type { OutputFlags } from './flags.ts';
import { checkOutput, writeOutput } from './output.ts';

export async function sbom(path: string, flags: OutputFlags): Promise<void> {
  if (flags.output !== undefined && resolve(flags.output) === resolve(path)) {
    throw new Error(`--output would overwrite ${path}, which is being read. Name another file.`);
  }
  checkOutput(flags);
  const { document, packages, gaps } = await localSbom(path);
  writeOutput(flags, printableJson(document));
  process.stderr.write(`${[`${plural(packages, 'package')}.`, ...gaps].map(visible).join('\n')}\n`);
}
