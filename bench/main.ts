// `npm run bench -- SET CHECKOUT`: scores Assayer, or any tool's SARIF, on a public test set.
import { execSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { packageFile } from '../src/platform/package-files.ts';
import { measureAdvisories } from './advisories.ts';
import { type EditOptions, measureEdits } from './edits.ts';
import { checkImports } from './imports.ts';
import { type AppsOptions, measureApps } from './real-apps.ts';
import { assayerJson } from './run-assayer.ts';
import { checkSanitisers, SANITISER_LANGUAGES } from './sanitisers/check.ts';
import { alignPaths, type Flag, readFlags, type SarifLog } from './sarif-results.ts';
import { measureScale, type ScaleOptions } from './scale.ts';
import { formatTable, type Score } from './score.ts';
import { scoreBenchmarkJava } from './sets/benchmark-java.ts';
import { atCommit, type Fix, readFixes, scoreFixes } from './sets/fixes.ts';
import { type LabelsFile, scoreLabelledApps } from './sets/labelled-apps.ts';
import { type Endpoint, MODELLED_FRAMEWORKS, scoreNoir } from './sets/noir.ts';
import { copyPhpSample, scorePhpSuite } from './sets/php-suite.ts';
import { scoreSecuribench } from './sets/securibench.ts';
import { scoreXast, XAST_LANGUAGES, type XastLanguage } from './sets/xast.ts';
import { measureSpeed, type SpeedOptions } from './speed.ts';
import { addSteadinessCommands } from './steady/commands.ts';
import { countSteps } from './step-counts.ts';
import { measureWorkers } from './workers.ts';

interface ScoreOptions {
  sarif?: string;
  models?: string;
  includeQuarantine?: boolean;
  wrong?: boolean;
}

function flagsFor(folder: string, options: ScoreOptions): Flag[] {
  if (options.sarif) return readFlags(JSON.parse(readFileSync(options.sarif, 'utf8')) as SarifLog);
  const models = options.models ? ['--models', options.models] : [];
  const quarantine = options.includeQuarantine ? ['--include-quarantine'] : [];
  return readFlags(assayerJson(['scan', folder, '--format', 'sarif', '--no-cache', ...models, ...quarantine]));
}

function print({ table, headline, wrong }: Score, options: ScoreOptions): void {
  console.log([...(options.wrong ? [...wrong, ''] : []), formatTable(table), '', ...headline].join('\n').trimEnd());
}

const program = new Command('npm run bench --');

function scorer(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option('--sarif <path>', "score this tool's report instead of running Assayer")
    .option('--models <dir>', 'extra models for Assayer')
    .option('--include-quarantine', "count Assayer's low-confidence findings")
    .option('--wrong', 'list the wrong cases');
}

scorer('benchmark-java', 'OWASP-Benchmark/BenchmarkJava')
  .argument('<checkout>')
  .action((checkout: string, options: ScoreOptions) =>
    print(scoreBenchmarkJava(checkout, flagsFor(checkout, options)), options),
  );

scorer('securibench', 'too4words/securibench-micro')
  .argument('<checkout>')
  .action((checkout: string, options: ScoreOptions) =>
    print(scoreSecuribench(checkout, flagsFor(checkout, options)), options),
  );

scorer('xast', 'alipay/ant-application-security-testing-benchmark')
  .argument('<checkout>')
  .addArgument(new Argument('<language>').choices(Object.keys(XAST_LANGUAGES)))
  .action((checkout: string, language: XastLanguage, options: ScoreOptions) => {
    const { folder, extension } = XAST_LANGUAGES[language];
    const madeUpSources = [packageFile('bench/models/xast')].find(existsSync);
    const flags = flagsFor(join(checkout, folder), { models: madeUpSources, ...options });
    print(scoreXast(join(checkout, folder), extension, flags), options);
  });

scorer('php-suite', 'stivalet/PHP-Vulnerability-test-suite, on a fixed sample')
  .argument('<checkout>')
  .option('--sample-to <dir>', 'only copy the sample there, for another tool to scan')
  .option('--php <program>', 'also run each case with this PHP, 8.4 or later, to check its label')
  .action((checkout: string, options: ScoreOptions & { sampleTo?: string; php?: string }) => {
    if (options.sampleTo) return copyPhpSample(checkout, options.sampleTo);
    const sample = mkdtempSync(join(tmpdir(), 'assayer-bench-'));
    try {
      copyPhpSample(checkout, sample);
      print(scorePhpSuite(checkout, flagsFor(sample, options), options.php), options);
    } finally {
      rmSync(sample, { recursive: true });
    }
  });

scorer('labelled-apps', 'apps named in a labels file; --sarif is a folder that holds NAME.sarif for each')
  .argument('<labels>', 'the labels file')
  .argument('<checkouts>', 'the folder that holds a checkout of each app, under the name of its repo')
  .action((labelsPath: string, checkouts: string, options: ScoreOptions) => {
    const apps = (JSON.parse(readFileSync(labelsPath, 'utf8')) as LabelsFile).apps.map(({ repo, labels }) => {
      const name = basename(repo);
      const sarif = options.sarif && join(options.sarif, `${name}.sarif`);
      const labelledFiles = labels.map((label) => label.file);
      return { name, labels, flags: alignPaths(flagsFor(join(checkouts, name), { ...options, sarif }), labelledFiles) };
    });
    print(scoreLabelledApps(apps), options);
  });

program
  .command('fixes')
  .description('the published fixes of bench/apps/fixes.tsv, each at its parent commit and at the fix')
  .argument('<clones>', 'the folder that holds a clone of each repo, under its name')
  .option('--round <n>', 'only this round')
  .option('--repo <name>', 'only this repo')
  .option('--keep <dir>', "keep each commit's results in this folder, and use those that are there")
  .option(
    '--peer <command>',
    "another scanner's shell command, run in the tree; it prints SARIF, and $FILE is the flawed file",
  )
  .option('--include-quarantine', "count Assayer's low-confidence findings")
  .option('--wrong', 'list the fixes that are missed, or stay')
  .action((clones: string, options: ScoreOptions & { round?: string; repo?: string; peer?: string; keep?: string }) => {
    const { round, repo, peer, keep } = options;
    const fixes = readFixes(readFileSync(packageFile('bench/apps/fixes.tsv'), 'utf8')).filter(
      (fix) => (round ?? fix.round) === fix.round && fix.repo.endsWith(repo ?? ''),
    );
    const scan = (tree: string, { file }: Fix): Flag[] => {
      if (!peer) return flagsFor(tree, options);
      const env = { PATH: process.env.PATH, FILE: file };
      return readFlags(
        JSON.parse(execSync(peer, { cwd: tree, env, encoding: 'utf8', maxBuffer: 1 << 30 })) as SarifLog,
      );
    };
    const flagsAt = (fix: Fix, commit: string): Flag[] => {
      const kept = keep && join(keep, `${commit}.json`);
      if (kept && existsSync(kept)) return JSON.parse(readFileSync(kept, 'utf8')) as Flag[];
      const flags = atCommit(join(clones, basename(fix.repo)), commit, (tree) => scan(tree, fix));
      if (kept) writeFileSync(kept, JSON.stringify(flags));
      return flags;
    };
    print(scoreFixes(fixes, flagsAt), options);
  });

program
  .command('noir')
  .description("routes against owasp-noir/noir's functional tests")
  .argument('<checkout>')
  .argument('[frameworks...]', 'such as javascript/express', MODELLED_FRAMEWORKS)
  .option('--wrong', 'list the missed and extra routes')
  .action((checkout: string, frameworks: string[], options: ScoreOptions) => {
    const findRoutes = (folder: string): Endpoint[] =>
      assayerJson<{ routes: Endpoint[] }>(['routes', folder, '--format', 'json', '--no-cache']).routes;
    print(scoreNoir(checkout, frameworks, findRoutes), options);
  });

program
  .command('speed')
  .description('times scans of a copy of the checkout, as ratios within one run')
  .argument('<checkout>')
  .option('--jobs <n>', 'threads, for the scan and the bare parse alike', Number, availableParallelism())
  .option('--runs <n>', 'alternating runs of each measure; the median is shown', Number, 3)
  .option(
    '--peer <command>',
    "another scanner's shell command, run in the copy; may be repeated",
    (one, all: string[]) => [...all, one],
    [],
  )
  .action((checkout: string, options: SpeedOptions) => print(measureSpeed(checkout, options), {}));

program
  .command('edits')
  .description("times edits from the checkout's own history, in a resident session and with the command")
  .argument('<checkout>')
  .option('--edits <n>', 'edits to type', Number, 20)
  .option('--command-edits <n>', 'how many of them are also saved, and scanned by the command', Number, 5)
  .option('--soak <n>', 'further edits, to see how memory grows', Number, 0)
  .action(async (checkout: string, options: EditOptions) => print(await measureEdits(checkout, options), {}));

program
  .command('apps')
  .description('times a cold scan of each listed app against a bare parse')
  .argument('<list>', 'such as bench/apps/first-draw.tsv')
  .argument('<checkouts>', 'the folder that holds each as OWNER+NAME')
  .option('--jobs <n>', 'threads, for the scan and the bare parse alike', Number, availableParallelism())
  .option('--runs <n>', 'alternating runs of each; the median is shown', Number, 1)
  .option('--only <pattern>', 'only the repos whose name matches')
  .option('--peer <command>', "another scanner's shell command; $LANGUAGES names the app's")
  .option('--reports <dir>', 'keep the JSON reports there', (folder) => resolve(folder))
  .action((list: string, folder: string, options: AppsOptions) => print(measureApps(list, folder, options), {}));

program
  .command('steps')
  .description('counts the steps of each phase on the repos of bench/apps/steps.tsv, and fails if one grew by a tenth')
  .argument('<checkouts>', 'the folder that holds each as OWNER+NAME')
  .option('--update', 'write the counts into the list')
  .action(async (folder: string, { update = false }: { update?: boolean }) => {
    const score = await countSteps(folder, update);
    print(score, { wrong: true });
    if (score.wrong.length > 0) process.exitCode = 1;
  });

program
  .command('scale')
  .description('times a cold scan of the checkout, and of many copies of it in one tree')
  .argument('<checkout>')
  .option('--copies <n>', 'how many', Number, 10)
  .option('--runs <n>', 'alternating runs of each; the median is shown', Number, 3)
  .action((checkout: string, options: ScaleOptions) => print(measureScale(checkout, options), {}));

program
  .command('advisories')
  .description('times a scan of 3,000 packages against 300,000 advisories')
  .option('--runs <n>', 'alternating runs of each; the median is shown', Number, 5)
  .action(({ runs }: { runs: number }) => print(measureAdvisories(runs), {}));

program
  .command('imports')
  .description("import the scanners' reports in DefectDojo/django-DefectDojo, and check the counts")
  .argument('<checkout>')
  .action(async (checkout: string) => {
    if (!(await checkImports(checkout))) process.exitCode = 1;
  });

program
  .command('sanitisers')
  .description('runs the modelled sanitisers beside their real libraries, and checks where a scan trusts them')
  .argument('<folder>', 'where the libraries are installed')
  .argument('[languages...]', 'such as python', SANITISER_LANGUAGES)
  .option('--wrong', 'also list the places that are reported though no marker got out')
  .action((folder: string, languages: string[], { wrong = false }: ScoreOptions) => {
    for (const language of languages) if (!checkSanitisers(language, folder, wrong)) process.exitCode = 1;
  });

addSteadinessCommands(program);

program
  .command('workers')
  .description('times runs on SQLite, and on PostgreSQL with one worker and with two')
  .argument('[checkout]', 'the code that each repo holds', packageFile('examples/shop'))
  .option('--repos <n>', 'how many times it is scanned for the speed-up', Number, 8)
  .action(async (checkout: string, { repos }: { repos: number }) => print(await measureWorkers(checkout, repos), {}));

await program.parseAsync();
