import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../../platform/package-files.ts';
import { languages } from '../languages/registry.ts';
import type { Model } from '../models/schema.ts';
import { decodeSource } from './source-tree.ts';

/** The YAML files in a folder and below, leaving out `fixtures`. */
export function modelFiles(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`${folder} is not a folder. --models and [run] model_dirs name folders of YAML files.`);
  }
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.ya?ml$/i.test(path) && !/(^|[\\/])fixtures[\\/]/.test(path))
    .sort();
}

/** Throws with the file, line and cause. */
export async function readModelFolder(folder: string): Promise<Model[]> {
  // The YAML and schema libraries are slow to load, and most scans have only built-in models.
  const { parseModel } = await import('../models/parse.ts');
  return modelFiles(folder).map((path) => {
    const file = join(folder, path);
    return parseModel(decodeSource(readFileSync(file)), file);
  });
}

export async function userModels(folders: string[]): Promise<Model[]> {
  return checkLanguages((await Promise.all(folders.map(readModelFolder))).flat());
}

export function checkLanguages(models: Model[]): Model[] {
  const names = languages.map(({ name }) => name);
  for (const { library, language } of models) {
    const unknown = language.find((name) => !names.includes(name));
    if (unknown) throw new Error(`The model of ${library} is for "${unknown}"; the languages are ${names.join(', ')}.`);
  }
  return models;
}

export function builtInModels(language: string): Model[] {
  return JSON.parse(readFileSync(packageFile('dist/models', `${language}.json`), 'utf8')) as Model[];
}
