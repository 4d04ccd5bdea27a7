// Lowers and analyses the units that have changed. One is analysed while the next is still being lowered.
import { availableParallelism } from 'node:os';
import { Semaphore } from '../../platform/semaphore.ts';
import type { FileReport, ScanResult } from '../report/result.ts';
import type { Watched } from '../report/watched.ts';
import { operationsIn } from '../routes/openapi-operations.ts';
import type { Foreign } from './analyse.ts';
import type { UnitOutcome, UnitResult } from './analyse-unit.ts';
import { type Analysts, inOtherThreads, inThisThread } from './analysts.ts';
import type { Cache } from './cache.ts';
import { skippedFile } from './discover.ts';
import { FileGroup, lowerAll } from './lower-all.ts';
import { foreignTo, mergeUnits } from './merge-units.ts';
import type { ScanOptions } from './options.ts';
import type { Remembered, Traced } from './remembered.ts';
import { type ScanInputs, sizeOf } from './scan-inputs.ts';
import { BROKEN_DESCRIPTION } from './skip-reasons.ts';
import { decodeSource } from './source-tree.ts';
import { tuneRuntime, workloadOf } from './tune-runtime.ts';
import { splitIntoUnits, type Unit, type Units } from './units.ts';
import { hasUnsaved } from './unsaved.ts';

export interface Scan {
  root: string;
  inputs: ScanInputs;
  cache: Cache | null;
  remembered: Remembered | null;
  options: ScanOptions;
  watched: Watched[];
}

const watchedIn = ({ watched }: Scan, unit: Unit): Watched[] =>
  watched.filter(({ language }) => language === unit.language);

interface Task {
  unit: Unit;
  foreign: Foreign;
}

const isRevision = ({ foreign }: Task): boolean => foreign.routes.length + foreign.secrets.length > 0;

const partOf = (task: Task): string => `${isRevision(task) ? 'revised' : 'result'}-${task.unit.language}`;

async function analyseTasks(scan: Scan, { units, shared }: Units, tasks: Task[]): Promise<UnitOutcome[]> {
  const { root, inputs, cache, remembered, options } = scan;
  const { repo, modelDirs, tests, settings, outline, onProgress, jobs = availableParallelism() } = options;
  const common = new FileGroup('shared', shared, cache);
  const groups = new Map(tasks.map((task) => [task, new FileGroup(task.unit.language, task.unit.sources, cache)]));
  const cores = new Semaphore(jobs);
  const large = [...groups.values()].filter(({ isLarge }) => isLarge).length;
  // Another thread would not see the unsaved files.
  const overlaps = jobs > 1 && large > 1 && !hasUnsaved();
  const workload = workloadOf(sizeOf(inputs.sources));
  // Units that are analysed at once add up their memory.
  const threads = workload === 'huge' ? 1 : Math.min(jobs, large);
  const analysts: Analysts = overlaps ? await inOtherThreads(threads, cores) : inThisThread(options);

  const started = new Map<Task, Promise<UnitOutcome>>();
  const startReady = (): void => {
    for (const [task, group] of groups) {
      if (started.has(task) || !common.isLowered || !group.isLowered) continue;
      const { unit, foreign } = task;
      const otherUnits = units.filter((other) => other !== unit).map(({ language }) => language);
      const sources = [...group.sources(), ...common.sources()];
      const { manifests } = inputs;
      const watched = watchedIn(scan, unit);
      const outcome = analysts.analyse({
        root,
        repo,
        modelDirs,
        tests,
        settings,
        outline,
        sources,
        manifests,
        otherUnits,
        foreign,
        watched,
        reuse: remembered
          ? {
              context: remembered.keyOf(inputs.configs, [otherUnits, foreign, watched]),
              earlier: remembered.programs(partOf(task)),
            }
          : undefined,
      });
      // It is awaited only once lowering has ended.
      outcome.catch(() => {});
      started.set(task, outcome);
    }
  };
  try {
    // The sooner the first unit is whole, the longer the two kinds of work overlap.
    const order = [...groups.values()].sort((a, b) => a.missingBytes - b.missingBytes);
    await lowerAll([common, ...order], { jobs, cores, onProgress, onGroup: overlaps ? startReady : () => {} });
    tuneRuntime(workload);
    startReady();
    if (overlaps) onProgress?.({ phase: 'analyse', done: 0, total: 1 });
    return await Promise.all(tasks.map((task) => started.get(task) as Promise<UnitOutcome>));
  } finally {
    await analysts.close();
  }
}

async function recallOrAnalyse(scan: Scan, split: Units, tasks: Task[]): Promise<Map<Unit, UnitOutcome>> {
  // The result of a lone unit is the whole result, which is kept anyway.
  const remembered = split.units.length > 1 ? scan.remembered : null;
  const languages = split.units.map(({ language }) => language);
  const entries = tasks.map((task) => {
    const { unit, foreign } = task;
    const part = partOf(task);
    const key =
      remembered?.keyOf([...unit.sources, ...split.shared], [languages, foreign, watchedIn(scan, unit)]) ?? '';
    return { ...task, part, key, outcome: remembered?.recall<UnitResult>(part, key) };
  });
  const stale = entries.filter(({ outcome }) => !outcome);
  const outcomes = stale.length > 0 ? await analyseTasks(scan, split, stale) : [];
  for (const [index, entry] of stale.entries()) {
    const { program, ...outcome } = outcomes[index] as UnitOutcome;
    if (program) scan.remembered?.keepProgram(entry.part, program);
    entry.outcome = outcome;
    remembered?.keep(entry.part, entry.key, entry.outcome);
  }
  return new Map(entries.map(({ unit, outcome }) => [unit, outcome as UnitOutcome]));
}

/** A description in JSON is otherwise no row of the files. */
async function brokenDescriptions({ manifests, configs }: ScanInputs): Promise<FileReport[]> {
  const listed = new Set(configs.map(({ path }) => path));
  const broken: FileReport[] = [];
  for (const [path, bytes] of manifests) {
    if (!listed.has(path) && !(await operationsIn(path, decodeSource(bytes))))
      broken.push(skippedFile(path, BROKEN_DESCRIPTION));
  }
  return broken;
}

export async function scanAfresh(scan: Scan): Promise<Traced<ScanResult>> {
  const split = splitIntoUnits(scan.inputs);
  const first = await recallOrAnalyse(
    scan,
    split,
    split.units.map((unit) => ({ unit, foreign: { routes: [], secrets: [] } })),
  );
  // Only another unit may show that this one is an API's client, or that a line which it quotes holds a secret.
  const results = [...first.values()].map(({ value }) => value);
  const mistaken = [...first]
    .map(([unit, { value }]) => ({ unit, foreign: foreignTo(value, results) }))
    .filter(isRevision);
  const revised = await recallOrAnalyse(scan, split, mistaken);
  return {
    value: mergeUnits(
      [...first].map(([unit, outcome]) => (revised.get(unit) ?? outcome).value),
      { ...scan.inputs, skipped: [...scan.inputs.skipped, ...(await brokenDescriptions(scan.inputs))] },
    ),
    alsoRead: new Map([...first.values(), ...revised.values()].flatMap(({ alsoRead }) => [...alsoRead])),
  };
}
