// Links a unit's files, and sets its tests apart from its program.
import type { FileIR } from '../ir/file.ts';
import { languages } from '../languages/registry.ts';
import { Library } from '../models/library.ts';
import type { Model } from '../models/schema.ts';
import type { LanguageContext } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { resolve } from '../resolve/resolve.ts';
import { builtInModels, userModels } from './model-loader.ts';
import type { ScanOptions } from './options.ts';
import { markTests } from './test-code.ts';

interface LinkInput extends Pick<ScanOptions, 'modelDirs' | 'tests' | 'settings'> {
  files: FileIR[];
  /** The paths that the user asked for by name. */
  forced: Set<string>;
  manifests: Map<string, string>;
}

export interface LinkedUnit {
  program: FileIR[];
  tests: FileIR[];
  resolveProgram(): Promise<Resolution>;
  resolveTests(some: FileIR[]): Resolution;
}

type Contexts = Map<string, LanguageContext>;

/** An analysis only reads a library, so one serves every scan of this thread. */
const builtIn = new Map<string, Library>();

function libraryOf(language: string, extra: Model[]): Library {
  const own = extra.filter((model) => model.language.includes(language));
  if (own.length > 0) return new Library([...builtInModels(language), ...own]);
  if (!builtIn.has(language)) builtIn.set(language, new Library(builtInModels(language)));
  return builtIn.get(language) as Library;
}

async function languageContexts(
  files: FileIR[],
  manifests: Map<string, string>,
  libraryFor: (language: string) => Library,
): Promise<Contexts> {
  const contexts: Contexts = new Map();
  for (const { name, traits, link } of languages) {
    const own = files.filter(({ language }) => language === name);
    if (own.length === 0) continue;
    const library = libraryFor(name);
    const linker = await link({
      files: own,
      manifests,
      isModelled: (path) => library.find(path) !== undefined,
      generatedAs: (path) => library.generatedAs(path),
    });
    contexts.set(name, { traits, library, linker });
  }
  return contexts;
}

export async function linkUnit({ files, manifests, forced, ...options }: LinkInput): Promise<LinkedUnit> {
  const extra = [...(options.settings?.models ?? []), ...(await userModels(options.modelDirs ?? []))];
  const all = await languageContexts(files, manifests, (name) => libraryOf(name, extra));
  markTests(files, all, forced, options.tests);
  const program = files.filter(({ standing }) => standing !== 'test');
  const tests = files.filter(({ standing }) => standing === 'test');
  // The program is linked without its tests, so that no test can change what one of its names means.
  const linkAlone = (): Promise<Contexts> =>
    languageContexts(program, manifests, (name) => (all.get(name) as LanguageContext).library);
  return {
    program,
    tests,
    resolveProgram: async () => resolve(program, tests.length > 0 ? await linkAlone() : all),
    resolveTests: (some) => resolve(some, all),
  };
}
