// Times a bare parse of the files that a scan read.
import { writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { languageOf } from '../src/engine/languages/registry.ts';
import type { Report } from '../src/formats/report.ts';
import { packageFile } from '../src/platform/package-files.ts';
import type { ParseJob } from './bare-parse.ts';
import { type Sample, timeNode } from './timing.ts';

/** Nothing for a template or a config file: the scan reads those too, but they have no grammar of their own. */
function parseJobOf(path: string): ParseJob[] {
  const grammar = languageOf(path)?.grammars[extname(path).toLowerCase()];
  return grammar?.endsWith('.wasm') ? [{ path, grammar: packageFile('dist/grammars', grammar) }] : [];
}

export const parsedFiles = ({ files }: Report): Report['files'] =>
  files.filter(({ status, path }) => status !== 'skipped' && parseJobOf(path).length > 0);

export function bareParser(checkout: string, files: Report['files'], jobs: number, scratch: string): () => Sample {
  const list = join(scratch, 'files.json');
  writeFileSync(list, JSON.stringify(files.flatMap(({ path }) => parseJobOf(path))));
  return () => timeNode([packageFile('bench/.build/bare-parse.js'), list, String(jobs)], checkout);
}
