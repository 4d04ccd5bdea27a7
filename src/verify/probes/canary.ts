import { chmod, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Trial } from '../attempts/trial.ts';
import { newMarker } from './marker.ts';

/** For an app that appends an extension to the name it is given. */
const EXTENSIONS = ['', '.txt', '.md', '.html', '.json', '.pdf', '.png', '.csv', '.log'];

/** A throwaway file outside any app's folders. An app that reads it, or even overwrites it, harms nothing. */
export interface Canary {
  path: string;
  /** Its content, which is no part of its name. */
  marker: string;
  wasOverwritten(): Promise<boolean>;
}

export async function plantCanary(trial: Trial, extension = ''): Promise<Canary> {
  const folder = await mkdtemp(join(trial.world.sharedFolder ?? tmpdir(), 'assayer-'));
  trial.afterwards(() => rm(folder, { recursive: true, force: true }));
  // The app may run as another user.
  await chmod(folder, 0o755);
  const marker = newMarker();
  const path = join(folder, `canary${extension}`);
  await Promise.all((extension ? [''] : EXTENSIONS).map((added) => writeFile(path + added, marker, { mode: 0o644 })));
  return { path, marker, wasOverwritten: async () => (await readFile(path, 'utf8').catch(() => '')) !== marker };
}
