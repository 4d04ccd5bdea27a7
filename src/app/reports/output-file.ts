// Keeps a report from taking the place of the operator's own work.
import { readFileSync, realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { discoverNamed } from '../../engine/scan/discover.ts';

/** How each format begins or, for text, sums up. */
const REPORT_MARKS = [
  /^\{\s*"format_version"/,
  /^\{\s*"\$schema": "[^"]*sarif/,
  /^## Assayer/,
  /^::notice title=Assayer::/,
  /^\{\s*"version": "[\d.]+",\s*"scan":/,
  /^\[\s*\{\s*"check_name":/,
  /^(?:(?:No|[\d,]+) (?:new )?(?:finding|route)s?\b.* files?[,.]|No file was analysed, so)/m,
];

/** Whether this existing file is code, settings or a manifest, as a scan tells them, and no earlier report. */
export function holdsOwnWork(file: string): boolean {
  const real = realpathSync(file);
  const { skipped, ...read } = discoverNamed(dirname(dirname(real)), [`${basename(dirname(real))}/${basename(real)}`]);
  const isInput =
    Object.values(read).some(({ length }) => length > 0) ||
    skipped.some(({ language }) => language !== null) ||
    /^\.\w+ignore$/.test(basename(real));
  if (!isInput) return false;
  const text = readFileSync(real, 'utf8');
  return !REPORT_MARKS.some((mark) => mark.test(text));
}
