import type { ReplayEvent } from '../../contract/bundle.ts';
import { ServiceError } from '../../contract/errors.ts';
import type { Finding } from '../../contract/finding.ts';
import { messageOf } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import { Semaphore } from '../../platform/semaphore.ts';
import { type Bundle, loadBundle, saveBundle } from '../../repro/bundle-folder.ts';
import { readTar } from '../../repro/extract.ts';
import { runReplay } from '../../repro/replay.ts';
import type { App } from '../app.ts';
import { getFinding } from '../findings/queries.ts';
import type { BundleKind } from './bundle-kind.ts';
import { BUNDLE_KINDS } from './kinds.ts';

// A bundle is two files, so nothing reads the folder while one is being written.
const folderLock = new Semaphore(1);
// Each of these starts processes; further requests wait their turn.
const buildSlots = new Semaphore(2);
const replaySlots = new Semaphore(4);

interface Recipe {
  kind: BundleKind;
  basis: string;
}

async function recipeOf(app: App, finding: Finding): Promise<Recipe | undefined> {
  for (const kind of BUNDLE_KINDS) {
    if (await kind.appliesTo(app, finding))
      return { kind, basis: sha256(JSON.stringify([kind.name, await kind.basis(app, finding)])) };
  }
}

export async function rebuildBundle(app: App, findingId: string): Promise<Bundle> {
  const finding = await getFinding(app, findingId);
  return build(app, finding, await recipeOf(app, finding));
}

/** The stored bundle, built now if there is none or it is out of date. `orOlder` keeps it if that cannot be done. */
export async function getBundle(app: App, findingId: string, { orOlder = false } = {}): Promise<Bundle> {
  const finding = await getFinding(app, findingId);
  const stored = await folderLock.run(() => loadBundle(app.paths.bundles, finding));
  const recipe = await recipeOf(app, finding);
  if (stored && (!recipe || stored.basis === recipe.basis)) return stored;
  return build(app, finding, recipe).catch((error: unknown) => {
    if (stored && orOlder) return stored;
    throw error;
  });
}

export type StartReplay = (emit: (event: ReplayEvent) => void, signal: AbortSignal) => Promise<void>;

/** Makes every refusal before the stream begins, while it can still be an HTTP status. */
export async function prepareReplay(app: App, findingId: string): Promise<StartReplay> {
  app.closing.throwIfAborted();
  const { kind, manifest, archive } = await getBundle(app, findingId);
  const entries = await readTar(archive).catch((error: unknown) => {
    throw new ServiceError('internal', `The bundle was refused. ${messageOf(error)}.`);
  });
  const finding = await getFinding(app, findingId);
  const access = (await BUNDLE_KINDS.find(({ name }) => name === kind)?.access?.(app, finding)) ?? {};
  const replay = { manifest, entries, access, sandbox: app.config.sandbox, stateDir: app.paths.stateDir };
  return (emit, signal) => replaySlots.run(() => runReplay(replay, emit, signal));
}

async function build(app: App, finding: Finding, recipe: Recipe | undefined): Promise<Bundle> {
  if (!recipe)
    throw new ServiceError(
      'bad_request',
      `This ${finding.origin} finding has no evidence that a script could check again.`,
    );
  const { kind, basis } = recipe;
  const entries = await buildSlots.run(() => kind.entries(app, finding), app.closing);
  // Its repo may have been deleted meanwhile, and no source of it should then be left.
  await getFinding(app, finding.id);
  return folderLock.run(() => saveBundle(app.paths.bundles, finding, kind.name, entries, basis));
}
