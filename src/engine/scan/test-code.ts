// Tells tests from the program. A name alone never decides: a file is a test only if a test tool would run it, or if
// tests import it and the program does not.
import { posix } from 'node:path';
import { Body } from '../ir/body.ts';
import type { FileIR } from '../ir/file.ts';
import { Op, Row } from '../ir/instructions.ts';
import type { LinkTarget, TestSigns } from '../ir/linking.ts';
import type { LanguageContext } from '../resolve/entities.ts';
import { isExamplePath, isTestName, isTestPath, testFolderOf } from '../resolve/test-paths.ts';
import { pathMatcher } from './ignore-rules.ts';
import type { TestChoice } from './options.ts';

type Contexts = ReadonlyMap<string, LanguageContext>;

/** The modules that a file imports and the names that it leaves to linking. */
function mentionsIn({ code, texts }: FileIR): { imports: Set<string>; names: Set<string> } {
  const [imports, names] = [new Set<string>(), new Set<string>()];
  for (let row = 0; row < code.length; row += Row.size) {
    const op = code[row + Row.op];
    if (op === Op.Import || op === Op.Name)
      (op === Op.Import ? imports : names).add(texts[code[row + Row.immediate] as number] as string);
  }
  return { imports, names };
}

function showsTests(file: FileIR, { tools, functions }: TestSigns): boolean {
  if (functions && isTestName(file.path) && file.functions.some(({ name }) => functions.test(name))) return true;
  const { imports, names } = mentionsIn(file);
  return [...imports, ...names, ...file.link.imports.map(({ path }) => path)].some((text) => tools.test(text));
}

/** Where a framework serves a folder's files by their paths, `test` is only a word in a route. */
function isRouteByPath(file: FileIR, { traits, library }: LanguageContext): boolean {
  const name = posix.basename(file.path);
  const isMatched = library.conventions.some(({ files }) => files.test(file.path) && !files.test(name));
  return isMatched && !(isTestName(file.path) && traits.tests && showsTests(file, traits.tests));
}

/** The members that a file reads straight off an import, as Go's `docs.Serve` does. */
function membersRead(file: FileIR, specifier: string): Set<string> {
  const members = new Set<string>();
  for (let index = 0; index < file.functions.length; index++) {
    const body = new Body(file, index);
    for (let value = 0; value < body.size; value++) {
      if (body.op(value) !== Op.Load && body.op(value) !== Op.Invoke) continue;
      const object = body.a(value);
      if (body.op(object) === Op.Import && body.text(object) === specifier) members.add(body.text(value));
    }
  }
  return members;
}

/** Finds which of some files others use. */
class Uses {
  private readonly contexts: Contexts;
  private readonly wanted: Map<string, FileIR>;
  private readonly classes: Set<string>;
  private readonly folders: Set<string>;

  constructor(contexts: Contexts, wanted: FileIR[]) {
    this.contexts = contexts;
    this.wanted = new Map(wanted.map((file) => [file.path, file]));
    // A test's stand-in for a global function answers to the real one's name, so only classes count.
    this.classes = new Set(wanted.flatMap(({ classes }) => classes.map(({ name }) => name)));
    this.folders = new Set(wanted.map(({ path }) => path.split('/').at(-2) ?? ''));
  }

  private usedBy(file: FileIR): LinkTarget[] {
    const { linker } = this.contexts.get(file.language) as LanguageContext;
    const { imports, names } = mentionsIn(file);
    const lastPart = (name: string): string => name.replace(/^.*[./\\]/, '');
    const within = (target: LinkTarget, specifier: string): LinkTarget[] =>
      target.kind === 'namespace' && this.folders.has(lastPart(target.name))
        ? [...membersRead(file, specifier)].flatMap((key) => linker.member?.(target, key) ?? [])
        : [target];
    return [
      ...[...imports].flatMap((specifier) => linker.import(file, specifier).flatMap((one) => within(one, specifier))),
      ...[...names].flatMap((name) => (this.classes.has(lastPart(name)) ? linker.name(file, name) : [])),
    ];
  }

  /** The wanted files that these use, directly or through one another. Each is found once. */
  from(files: FileIR[]): FileIR[] {
    const queue = [...files];
    for (const file of queue) {
      for (const target of this.wanted.size > 0 ? this.usedBy(file) : []) {
        const used = target.kind === 'module' && this.wanted.get(target.path);
        if (used && this.wanted.delete(used.path)) queue.push(used);
      }
    }
    return queue.slice(files.length);
  }
}

/** Sets each file's `standing`. `forced` are the paths that the user asked for, which are always analysed. */
export function markTests(files: FileIR[], contexts: Contexts, forced: Set<string>, choice: TestChoice = {}): void {
  const isDeclared = choice.files && pathMatcher(choice.files);
  const tests = new Set<FileIR>();
  const suspects = new Set<FileIR>();
  for (const file of files) {
    const { path } = file;
    const context = contexts.get(file.language) as LanguageContext;
    const { traits } = context;
    const isFree = !forced.has(path);
    if (isFree && (traits.tests?.files?.test(path) || isDeclared?.(path))) tests.add(file);
    else if ((isTestPath(path) || isExamplePath(path)) && !isRouteByPath(file, context)) suspects.add(file);
  }
  const shipped = files.filter((file) => !tests.has(file) && !suspects.has(file));
  for (const file of new Uses(contexts, [...suspects]).from(shipped)) suspects.delete(file);

  const mayBeTests = [...suspects].filter(({ path }) => isTestPath(path) && !forced.has(path));
  for (const file of mayBeTests) {
    const signs = contexts.get(file.language)?.traits.tests;
    if (signs && showsTests(file, signs)) tests.add(file);
  }
  const others = mayBeTests.filter((file) => !tests.has(file));
  for (const helper of new Uses(contexts, others).from([...tests])) tests.add(helper);

  const testFolders = new Set([...tests].map(({ path }) => testFolderOf(path)));
  for (const file of suspects) {
    const folder = testFolderOf(file.path);
    const isScript = contexts.get(file.language)?.traits.restartsPerRequest;
    const isAmongTests = (folder !== undefined && testFolders.has(folder)) || (isTestName(file.path) && !isScript);
    file.standing = isAmongTests ? 'fixture' : 'aside';
  }
  for (const file of tests) file.standing = choice.analyse ? 'fixture' : 'test';
}
