import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../../platform/package-files.ts';
import { decodeText } from '../../platform/text.ts';
import type { Model } from '../models/schema.ts';

/** Every model in a folder and below, leaving out `fixtures`. Throws with the file, line and cause. */
export async function readModelFolder(folder: string): Promise<Model[]> {
  // The YAML and schema libraries are slow to load, and most scans have only built-in models.
  const { parseModel } = await import('../models/parse.ts');
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.ya?ml$/i.test(path) && !/(^|[\\/])fixtures[\\/]/.test(path))
    .sort()
    .map((path) => parseModel(decodeText(readFileSync(join(folder, path))), join(folder, path)));
}

export function builtInModels(language: string): Model[] {
  return JSON.parse(readFileSync(packageFile('dist/models', `${language}.json`), 'utf8')) as Model[];
}
