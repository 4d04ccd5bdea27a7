// Flags that several commands share.
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { LocalScanOptions } from '../app/local-scan/local-scan.ts';

const FORMATS = ['text', 'json', 'sarif', 'markdown', 'github', 'gitlab-sast', 'gitlab-code-quality'] as const;
const THRESHOLDS = ['low', 'medium', 'high', 'critical', 'none'] as const;
const MAX_JOBS = 256;

export type Format = (typeof FORMATS)[number];

export interface OutputFlags {
  format?: Format;
  output?: string;
  verbose?: boolean;
}

export interface ReportFlags extends OutputFlags {
  failOn?: (typeof THRESHOLDS)[number];
  includeQuarantine?: boolean;
  staged?: boolean;
}

export interface EngineFlags {
  models?: string[];
  includeTests?: boolean;
  testFiles?: string[];
  advisories?: string;
  history?: boolean;
  jobs?: number;
  cache: boolean;
  cacheDir?: string;
}

/** Takes one of the choices, in any case: reports spell a severity `High`. */
function choiceFlag(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).argParser((typed) => {
    if (choices.includes(typed.toLowerCase())) return typed.toLowerCase();
    throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}.`);
  });
}

export function formatFlag(formats: readonly Format[]): Option {
  return choiceFlag('-f, --format <format>', "text, unless the --output file's extension names another", formats);
}

export function addReportFlags(command: Command): Command {
  return command
    .addOption(formatFlag(FORMATS))
    .option('-o, --output <file>', 'write the report to this file instead of standard output')
    .addOption(
      choiceFlag(
        '--fail-on <severity>',
        'exit 1 on a finding this severe or worse (default: as in .assayer.toml, or none)',
        THRESHOLDS,
      ),
    )
    .option('--include-quarantine', 'also report low-confidence findings')
    .option('-v, --verbose', 'in text, show every step, route and skipped file');
}

const collect = (typed: string, earlier: string[] = []): string[] => [...earlier, typed];

export const testChoiceOf = (flags: EngineFlags): LocalScanOptions['tests'] => ({
  analyse: flags.includeTests,
  files: flags.testFiles,
});

export function addEngineFlags(command: Command): Command {
  return command
    .option('--models <dir>', 'a folder of extra library models; may be repeated', collect)
    .option('--include-tests', 'also follow flows in test code, which is otherwise searched for secrets alone')
    .option('--test-files <pattern>', 'more files that are tests, as in .gitignore; may be repeated', collect)
    .option('-j, --jobs <n>', 'threads to parse and analyse with (default: one for each core)', parseJobs)
    .option('--no-cache', 'neither read nor write the cache')
    .addOption(new Option('--cache-dir <dir>', 'where the cache is kept').env('ASSAYER_CACHE_DIR'));
}

export function addRepoFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--advisories <path>', 'a folder of OSV JSON, or a database, in place of the downloaded one').env(
        'ASSAYER_ADVISORIES',
      ),
    )
    .option('--history', 'also search past commits for secrets');
}

function parseJobs(typed: string): number {
  const jobs = Number(typed);
  if (Number.isInteger(jobs) && jobs >= 1 && jobs <= MAX_JOBS) return jobs;
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_JOBS}.`);
}
