// The benchmarks of load and faults. Each exits with 1 when it finds a fault.
import { Argument, type Command, Option } from 'commander';
import { formatTable, type Score } from '../score.ts';
import { measureComparing } from './comparing.ts';
import { EXTREMES, scanExtremes } from './extremes.ts';
import { CASES_PER_ROUND, type FuzzOptions, fuzz } from './fuzz.ts';
import type { ReaderName } from './fuzz-readers.ts';
import { measureListing, measureRescans } from './growth.ts';
import { type KillOptions, killDaemons } from './kills.ts';
import { type LoadOptions, measureLoad } from './load.ts';
import { measurePaging, type PagingOptions } from './paging.ts';

function report({ table, headline, wrong }: Score): void {
  console.log([formatTable(table), '', ...headline, ...wrong].join('\n'));
  if (wrong.length > 0) process.exitCode = 1;
}

export function addSteadinessCommands(program: Command): void {
  program
    .command('paging')
    .description("times filtered pages of the daemon's findings with 10,000 stored and with many more")
    .option('--findings <n>', 'the larger number, a multiple of 10,000', Number, 1_000_000)
    .option('--stores <dir>', 'keep the filled stores here, and use those that are there already')
    .action(async (options: PagingOptions) => report(await measurePaging(options)));

  program
    .command('compare')
    .description('times the comparison of two scans, with a quarter of the findings and with all')
    .option('--findings <n>', 'on each side', Number, 50_000)
    .action(({ findings }: { findings: number }) => report(measureComparing(findings)));

  program
    .command('rescans')
    .description('measures what rescans of a repo of 1,000 files add to the database')
    .option('--rescans <n>', 'how many', Number, 100)
    .action(async ({ rescans }: { rescans: number }) => report(await measureRescans(rescans)));

  program
    .command('listing')
    .description("measures the daemon's peak memory while it sends every finding in one list (Linux)")
    .option('--findings <n>', 'a multiple of 10,000', Number, 200_000)
    .option('--stores <dir>', 'keep the filled store here, and use one that is there already')
    .action(async (options: { findings: number; stores?: string }) => report(await measureListing(options)));

  program
    .command('load')
    .description('times the API when idle and while scans run and sockets listen, and stalls some sockets')
    .option('--seconds <n>', 'of requests in each state', Number, 24)
    .option('--sockets <n>', 'that listen during the scans', Number, 200)
    .action(async (options: LoadOptions) => report(await measureLoad(options)));

  program
    .command('kills')
    .description('kills daemons at random moments of scans, pentests and setup, and checks what is left (Linux)')
    .option('--kills <n>', 'how many', Number, 100)
    .option('--seed <n>', 'for the moments', Number, 1)
    .addOption(new Option('--signal <name>').choices(['SIGKILL', 'SIGTERM']).default('SIGKILL'))
    .action(async (options: KillOptions) => report(await killDaemons(options)));

  const inputs = Object.keys(EXTREMES);
  program
    .command('extremes')
    .description('scans minified bundles, 20,000-deep nesting, giant cycles and 100,000 files')
    .addArgument(new Argument('[inputs...]').choices(inputs).default(inputs))
    .option('--scale <share>', 'of the counts of functions and files', Number, 1)
    .action(async (chosen: string[], { scale }: { scale: number }) => report(await scanExtremes(chosen, scale)));

  const readers = Object.keys(CASES_PER_ROUND);
  program
    .command('fuzz')
    .description('feeds mutated sources, models, profiles and config files to their readers')
    .addArgument(new Argument('[readers...]').choices(readers).default(readers))
    .option('--seed <n>', 'the same seed gives the same inputs', Number, 1)
    .option('--rounds <n>', 'each has 300 cases over all readers', Number, 50)
    .action(async (chosen: ReaderName[], options: FuzzOptions) => report(await fuzz(chosen, options)));
}
