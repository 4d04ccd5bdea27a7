// One unit from its lowered files to plain data, in whichever thread has it. It accounts for every file.
import { groupBy } from '../../platform/batches.ts';
import type { ConfigEntry } from '../checks/config-files.ts';
import { languageOf } from '../languages/registry.ts';
import type { Unnumbered } from '../report/ids.ts';
import type { FileReport, ForwardingHop, ScanResult } from '../report/result.ts';
import { type AnalysisOptions, analyse, type SecretSpan } from './analyse.ts';
import { applyIgnoreComments, configComments } from './ignore-comments.ts';
import { type Lowered, unpackLowered } from './lowered.ts';
import { maskQuotedCode } from './mask-code.ts';
import { hashOf, type Traced } from './remembered.ts';
import { byPath, type HashedSource } from './scan-inputs.ts';
import { reason } from './skip-reasons.ts';
import { decodeHead, decodeSource, readInside } from './source-tree.ts';
import { pastMemory } from './within-memory.ts';

export interface PackedSource extends HashedSource {
  /** Null when the file killed its parser. */
  packed: Uint8Array | null;
}

export interface UnitJob extends AnalysisOptions {
  root: string;
  sources: PackedSource[];
  manifests: Map<string, Uint8Array>;
}

export interface UnitResult extends Omit<ScanResult, 'findings' | 'hops' | 'manifests'> {
  findings: Unnumbered[];
  hops: Unnumbered<ForwardingHop>[];
  secretSpans: SecretSpan[];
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

export async function analyseUnit({ root, sources, manifests, ...options }: UnitJob): Promise<Traced<UnitResult>> {
  const leftOut = pastMemory(sources);
  const lowered = sources
    .map((source) => ({ ...source, ...(leftOut.has(source) ? NO_MEMORY : unpackLowered(source.packed)) }))
    .sort(byPath);
  const files = lowered.flatMap(({ ir }) => ir ?? []);
  const bytesByPath = new Map([...manifests, ...sources.map(({ path, bytes }) => [path, bytes] as const)]);
  const alsoRead = new Map<string, string | null>();
  const readOther = (path: string): Buffer | null => {
    const bytes = readInside(root, path);
    alsoRead.set(path, hashOf(bytes));
    return bytes;
  };
  const readText = (path: string): string => decodeSource(bytesByPath.get(path) ?? readOther(path) ?? new Uint8Array());

  const { findings, hops, limitHits, ...analysis } = await analyse({
    ...options,
    files,
    forced: new Set(sources.filter(({ forced }) => forced).map(({ path }) => path)),
    manifests: new Map([...manifests.keys()].map((path) => [path, readText(path)])),
    configs: lowered
      .filter(({ isConfig }) => isConfig)
      .map(({ path, secretEntries = [], entries = '[]', operations = [] }) => ({
        path,
        secretEntries,
        entries: () => JSON.parse(entries) as ConfigEntry[],
        operations,
      })),
    shaped: new Map(lowered.flatMap(({ path, shaped }) => (shaped?.length ? [[path, shaped]] : []))),
    readText,
  });

  const comments = new Map(files.map((file) => [file.path, file.comments]));
  const value: UnitResult = {
    ...analysis,
    findings: [...groupBy(await maskQuotedCode(findings), ({ path }) => path)].flatMap(([path, inFile]) =>
      applyIgnoreComments(inFile, readText(path), comments.get(path) ?? configComments(readText(path))),
    ),
    hops: await maskQuotedCode(hops),
    files: lowered.map((file) => reportOf(file, limitHits.get(file.path) ?? null)),
  };
  return { value, alsoRead };
}
