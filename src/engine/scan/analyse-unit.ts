// One unit from its lowered files to plain data, in whichever thread has it. It accounts for every file.
import { groupBy } from '../../platform/batches.ts';
import type { ConfigEntry } from '../checks/config-files.ts';
import { mentionsSecret } from '../checks/words.ts';
import { languageOf } from '../languages/registry.ts';
import type { Unnumbered } from '../report/ids.ts';
import type { FileReport, ForwardingHop, ScanResult } from '../report/result.ts';
import { type AnalysisInput, type AnalysisOptions, analyseProgram, analyseTests, type SecretSpan } from './analyse.ts';
import { applyIgnoreComments, configComments } from './ignore-comments.ts';
import { type Reuse, recallOrAnalyseProgram } from './kept-program.ts';
import { linkUnit } from './link-unit.ts';
import { type Lowered, unpackLowered } from './lowered.ts';
import { maskQuotedCode } from './mask-code.ts';
import type { KeptProgram, Traced } from './remembered.ts';
import { byPath, type HashedSource } from './scan-inputs.ts';
import { reason } from './skip-reasons.ts';
import { decodeHead } from './source-tree.ts';
import { UnitTexts } from './unit-texts.ts';
import { pastMemory } from './within-memory.ts';

export interface PackedSource extends HashedSource {
  /** Null when the file killed its parser. */
  packed: Uint8Array | null;
}

export interface UnitJob extends AnalysisOptions {
  root: string;
  sources: PackedSource[];
  manifests: Map<string, Uint8Array>;
  /** Absent without a cache. */
  reuse?: Reuse | undefined;
}

export interface UnitResult extends Omit<ScanResult, 'findings' | 'hops' | 'manifests'> {
  findings: Unnumbered[];
  hops: Unnumbered<ForwardingHop>[];
  secretSpans: SecretSpan[];
}

export interface UnitOutcome extends Traced<UnitResult> {
  /** Given when it was analysed anew, to be kept. */
  program?: KeptProgram;
}

const NO_MEMORY: Lowered = { ir: null, reason: reason('out_of_memory'), lines: 0 };

function reportOf(file: HashedSource & Lowered, limitHit: FileReport['reason']): FileReport {
  const { path, bytes, sha256, isConfig, ir, lines } = file;
  if (isConfig) {
    return {
      path,
      language: 'config',
      status: file.reason ? 'partial' : 'analysed',
      reason: file.reason,
      sha256,
      lines,
    };
  }
  const reason = file.reason ?? limitHit;
  const language = (languageOf(path) ?? languageOf(path, decodeHead(bytes)))?.name ?? null;
  const status = ir ? (reason ? 'partial' : 'analysed') : 'skipped';
  return { path, language, status, ...(ir?.standing === 'test' && { role: 'test' }), reason, sha256, lines };
}

export async function analyseUnit({ root, sources, manifests, reuse, ...options }: UnitJob): Promise<UnitOutcome> {
  options.onProgress?.({ phase: 'resolve', done: 0, total: 1 });
  const leftOut = pastMemory(sources);
  const lowered = sources
    .map((source) => ({ ...source, ...(leftOut.has(source) ? NO_MEMORY : unpackLowered(source.packed)) }))
    .sort(byPath);
  const files = lowered.flatMap(({ ir }) => ir ?? []);
  const texts = new UnitTexts(root, sources, manifests);
  const shaped = new Map(lowered.flatMap(({ path, shaped }) => (shaped?.length ? [[path, shaped]] : [])));
  const common = { ...options, manifests: new Map([...manifests.keys()].map((path) => [path, texts.read(path)])) };
  const forced = new Set(sources.filter(({ forced }) => forced).map(({ path }) => path));
  const linked = await linkUnit({ ...common, files, forced });
  const configs = lowered
    .filter(({ isConfig }) => isConfig)
    .map(({ path, secretEntries = [], entries = '[]', operations = [] }) => ({
      path,
      secretEntries,
      entries: () => JSON.parse(entries) as ConfigEntry[],
      operations,
    }));
  const testPaths = new Set(linked.tests.map(({ path }) => path));
  const inputOf = (isTest: boolean, readText: AnalysisInput['readText']): AnalysisInput => ({
    ...common,
    configs,
    readText,
    shaped: new Map([...shaped].filter(([path]) => testPaths.has(path) === isTest)),
    foreign: {
      ...options.foreign,
      secrets: options.foreign.secrets.filter(({ path }) => testPaths.has(path) === isTest),
    },
  });

  const program = await recallOrAnalyseProgram(reuse, linked.program, texts, async (readText) =>
    analyseProgram(await linked.resolveProgram(), inputOf(false, readText)),
  );
  const searched = linked.tests.filter(({ path }) => shaped.has(path) || mentionsSecret(texts.read(path)));
  const inTests = analyseTests(linked.resolveTests(searched), inputOf(true, texts.read));

  const { findings, hops, limitHits, secrets = [], secretSpans, ...analysis } = program.analysis;
  const masked = await maskQuotedCode([...findings, ...inTests.findings]);
  const comments = new Map(files.map((file) => [file.path, file.comments]));
  const value: UnitResult = {
    ...analysis,
    findings: [...groupBy(masked, ({ path }) => path)].flatMap(([path, inFile]) =>
      applyIgnoreComments(inFile, texts.read(path), comments.get(path) ?? configComments(texts.read(path))),
    ),
    hops: await maskQuotedCode(hops),
    secrets: [...secrets, ...inTests.secrets],
    secretSpans: [...secretSpans, ...inTests.secretSpans],
    files: lowered.map((file) => reportOf(file, limitHits.get(file.path) ?? null)),
  };
  return { value, alsoRead: texts.alsoRead, ...(reuse && !reuse.earlier.includes(program) && { program }) };
}
