// Reads the settings that live with a repo. They are data: nothing in them is run, and no path leads out of the repo.
import { lstatSync, realpathSync, statSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import type { Model } from '../../models/schema.ts';
import { checkLanguages, modelFiles } from '../model-loader.ts';
import { decodeSource, readInside } from '../source-tree.ts';
import { unsavedAt } from '../unsaved.ts';
import type { SettingsFile } from './schema.ts';

export const SETTINGS_FILE = '.assayer.toml';

/** Plain JSON, which no longer needs the folder that it was read from. */
export interface RepoSettings extends Omit<SettingsFile, 'models'> {
  models?: Model[];
  /** The files that these were read from. */
  paths?: string[];
}

function textOf(root: string, path: string): string {
  const bytes = readInside(root, path);
  if (!bytes) throw new Error(`${path} cannot be read. It must be a file inside the scanned folder.`);
  return decodeSource(bytes);
}

function modelsIn(root: string, folder: string): string[] {
  const isFolder = statSync(join(root, folder), { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder || !join(realpathSync(join(root, folder)), sep).startsWith(join(root, sep)))
    throw new Error(`${SETTINGS_FILE}: models: ${folder} is not a folder inside the scanned one.`);
  const paths = modelFiles(join(root, folder)).map((path) => posix.join(folder, path.replaceAll(sep, '/')));
  if (paths.length === 0) throw new Error(`${SETTINGS_FILE}: models: ${folder} holds no .yaml or .yml file.`);
  return paths;
}

/** Its folders of models are given from the root, each ending in `/`. */
export async function parseSettings(text: string): Promise<SettingsFile> {
  // The schema library is slow to load, and many repos have no settings.
  const [{ checkSettings, parseToml }, { SettingsFile }] = await Promise.all([
    import('../../../platform/toml-settings.ts'),
    import('./schema.ts'),
  ]);
  const { models, ...rest } = checkSettings(SettingsFile, parseToml(text, SETTINGS_FILE), SETTINGS_FILE);
  return { ...rest, ...(models && { models: models.map((path) => posix.join('.', path.replaceAll('\\', '/'), '/')) }) };
}

/** `root` has no links in it. Throws with the file, the key and the cause. */
export async function readSettings(root: string): Promise<RepoSettings> {
  const file = join(root, SETTINGS_FILE);
  if (!unsavedAt(file) && !lstatSync(file, { throwIfNoEntry: false })) return {};
  const { models: folders = [], ...settings } = await parseSettings(textOf(root, SETTINGS_FILE));
  const paths = [...new Set(folders.flatMap((folder) => modelsIn(root, folder)))];
  if (paths.length === 0) return { ...settings, paths: [SETTINGS_FILE] };
  const { parseModel } = await import('../../models/parse.ts');
  const models = checkLanguages(paths.map((path) => parseModel(textOf(root, path), path)));
  return { ...settings, models, paths: [SETTINGS_FILE, ...paths] };
}
