#!/usr/bin/env node
// Declares the commands. Each loads its code only when it runs, so that start-up stays quick.
import { Command, CommanderError, Option } from 'commander';
import { visible } from '../formats/words.ts';
import { codeOf, messageOf } from '../platform/errors.ts';
import { version } from '../platform/package-files.ts';
import { addEngineFlags, addRepoFlags, addReportFlags, formatFlag } from './flags.ts';
import { parseConcurrency, parseHost, parsePort } from './serve-flags.ts';

const EXIT_NOT_DONE = 2;

const program = new Command('assayer')
  .description('Finds security flaws in your own repos, with the source line, the route to it and the flow.')
  .version(version)
  .exitOverride();

addEngineFlags(addRepoFlags(addReportFlags(program.command('scan'))))
  .description('find flaws in source code; exit 1 at or above --fail-on, 2 when the scan cannot be done')
  .argument('[path...]', 'folders or files', ['.'])
  .option('--baseline <file>', 'leave out the findings of this earlier JSON or SARIF report')
  .option('--since <ref>', 'leave out the findings that were there when HEAD left this git ref')
  .addOption(
    new Option('--staged', 'report what the next commit would bring in; --fail-on is high by default').conflicts(
      'history',
    ),
  )
  .addOption(new Option('--watch', 'keep running, and report again when the result changes').conflicts('staged'))
  .action(async (paths, flags) => (await import('./scan.ts')).scan(paths, flags));

addEngineFlags(addRepoFlags(addReportFlags(program.command('pentest'))))
  .description('scan, then prove the findings on your running app; exit codes as for scan')
  .argument('[path...]', "the app's source folders", ['.'])
  .option('--baseline <file>', 'leave out the findings of this earlier JSON or SARIF report')
  .option('--since <ref>', 'leave out the findings that were there when HEAD left this git ref')
  .option('--i-own-this', 'confirm that the app is yours to test')
  .option('--target <url>', 'the address of the app')
  .option('--profile <file>', 'a launch profile in JSON or YAML: how to start the app and log in')
  .option(
    '--seed <file>',
    'a HAR file or Postman collection with valid requests; may be repeated',
    (file, files: string[] = []) => [...files, file],
  )
  .option('--exploit', 'also prove command, code and template injection, SSRF and XXE')
  .option('--allow-state-changing', 'with --exploit, also send requests that change data')
  .option('--check', 'start or contact the app, log each role in, say what failed, and stop')
  .option('--dry-run', 'list candidates and policy decisions, and send nothing')
  .option('--research', "also test the exceptions to the app's own patterns")
  .option('--artifacts <dir>', 'keep screenshots and traces of browser proofs here')
  .option('--config <file>', "the config file, for [pentest] (default: the daemon's)")
  .option('--suggest-profile', 'print a launch profile drafted from the source, and stop')
  .action(async (paths, flags) => (await import('./pentest.ts')).pentest(paths, flags));

program
  .command('record')
  .description('pass your own tests or clicks on to your app, and keep their requests as seeds for a pentest')
  .requiredOption('--target <url>', 'the address of the app')
  .option('-o, --output <file>', 'the HAR file to write, which must not exist', 'assayer.har')
  .option('--port <n>', 'the port to listen on, on loopback (default: a free one)', parsePort, 0)
  .option('--config <file>', 'as for pentest')
  .action(async (flags) => (await import('./record.ts')).record(flags));

program
  .command('demo')
  .description('start a practice shop on loopback, scan it, prove its flaws and show them in the daemon')
  .option('--port <n>', "the daemon's port (default: a free one)", parsePort, 0)
  .option('--state-dir <dir>', 'keep the results here (default: a temporary folder)')
  .action(async (flags) => (await import('./demo.ts')).demo(flags));

addEngineFlags(program.command('routes'))
  .description('list HTTP routes, with their handlers, parameters and middleware')
  .argument('[path...]', 'folders or files', ['.'])
  .addOption(formatFlag(['text', 'json']))
  .option('-o, --output <file>', 'write to this file instead of standard output')
  .option('-v, --verbose', 'list every skipped file')
  .action(async (paths, flags) => (await import('./routes.ts')).routes(paths, flags));

addEngineFlags(program.command('access'))
  .description('show who gets into each route, by which guards, and which records it touches')
  .argument('[path...]', 'folders or files', ['.'])
  .addOption(formatFlag(['text', 'json']))
  .option('-o, --output <file>', 'write to this file instead of standard output')
  .option('-v, --verbose', 'list every skipped file')
  .action(async (paths, flags) => (await import('./routes.ts')).access(paths, flags));

addEngineFlags(addRepoFlags(program.command('explain')))
  .description("show a finding's whole flow and its fix, or describe a rule")
  .argument('[what]', 'a finding id, FILE:LINE, a rule or a CWE; with none, every rule')
  .argument('[path...]', 'the folders or files that were scanned', ['.'])
  .action(async (what, paths, flags) => (await import('./explain.ts')).explain(what, paths, flags));

program
  .command('sbom')
  .description('list the packages that lockfiles and manifests name, as CycloneDX JSON')
  .argument('[path]', 'a folder or a lockfile', '.')
  .option('-o, --output <file>', 'write to this file instead of standard output')
  .action(async (path, flags) => (await import('./sbom.ts')).sbom(path, flags));

const advisories = program.command('advisories').description('keep the database that dependencies are checked against');
advisories
  .command('update')
  .description("download it from OSV's public export, or from a mirror")
  .option('--mirror <url>', 'in place of [advisories] mirror')
  .option('--state-dir <dir>', 'as for serve')
  .option('--config <file>', 'as for serve')
  .action(async (flags) => (await import('./advisories.ts')).updateAdvisories(flags));
advisories
  .command('status')
  .description('show its age and size; exit 2 when there is none')
  .option('--state-dir <dir>', 'as for serve')
  .action(async (flags) => (await import('./advisories.ts')).advisoriesStatus(flags));

addEngineFlags(program.command('lsp'))
  .description(
    "show findings in an editor as you type, over the Language Server Protocol; it scans the editor's folders",
  )
  .option('--stdio', 'talk on standard input and output, which is also the default')
  .option('--include-quarantine', 'also show low-confidence findings')
  .addOption(new Option('--clientProcessId <pid>').hideHelp())
  .action(async (flags) => (await import('./lsp.ts')).lsp(flags));

addEngineFlags(program.command('mcp'))
  .description('let a coding assistant scan, read flows and retest its fixes, over the Model Context Protocol on stdio')
  .argument('[path...]', 'the folders that it may scan', ['.'])
  .option('--i-own-this', 'with --target or --profile, let it prove findings on your running app')
  .option('--target <url>', 'as for pentest')
  .option('--profile <file>', 'as for pentest; read once, at start')
  .option('--exploit', 'as for pentest')
  .option('--allow-state-changing', 'as for pentest')
  .option('--config <file>', 'as for pentest')
  .action(async (paths, flags) => (await import('./mcp.ts')).mcp(paths, flags));

program
  .command('serve')
  .description('run the daemon: the HTTP API and the event stream')
  .option('--state-dir <dir>', 'where the token, the database and checkouts are kept')
  .option('--config <file>', 'the config file (default: assayer.toml in the state directory)')
  .option('--store-url <url>', 'a PostgreSQL URL or env:NAME, in place of [store] url')
  .option('--host <host>', 'the address to bind (default: 127.0.0.1)', parseHost)
  .option('--port <n>', 'the port; 0 picks a free one (default: 8765)', parsePort)
  .option('--setup-only', 'answer health, setup and events alone')
  .action(async (flags) => (await import('./serve.ts')).serve(flags));

program
  .command('onboard')
  .description('register every git repo under a folder, or those in a list, with the running daemon')
  .argument('<path...>', 'folders to search, or lists: a URL or folder a line, CSV with headings, or JSON')
  .requiredOption('--project <name>', "the project's name or id; a new name makes a project")
  .option('--i-own-this', 'confirm that the repos are yours')
  .addOption(new Option('--host <host>', 'where an entry such as owner/name lives').choices(['github', 'gitlab']))
  .option('--auth-ref <ref>', "env:NAME, the daemon's variable with the token for every URL")
  .option('--dry-run', 'show what would be registered')
  .option('--url <url>', "the daemon's address (default: that in its config file)")
  .option('--state-dir <dir>', 'as for serve; the token is read there unless ASSAYER_TOKEN is set')
  .option('--config <file>', 'as for serve')
  .action(async (paths, flags) => (await import('./onboard.ts')).onboard(paths, flags));

program
  .command('worker')
  .description('scan repos for a daemon that uses PostgreSQL, on this or any other machine')
  .option('--state-dir <dir>', 'where checkouts and the cache are kept; one for each worker')
  .option('--config <file>', 'as for serve')
  .option('--store-url <url>', 'as for serve')
  .option('--concurrency <n>', 'repos at once (default: [run] local_workers, and at least 1)', parseConcurrency)
  .action(async (flags) => (await import('./worker.ts')).worker(flags));

program
  .command('copy-store')
  .description("copy a stopped daemon's SQLite database into an empty PostgreSQL one, and check the copy")
  .option('--state-dir <dir>', 'as for serve')
  .option('--config <file>', 'as for serve')
  .option('--store-url <url>', 'as for serve')
  .action(async (flags) => (await import('./copy-store.ts')).copyStore(flags));

program
  .command('doctor')
  .description('check the config, the state directory, git, the AI runtime and the sandbox; exit 1 on a failure')
  .option('--state-dir <dir>', 'as for serve')
  .option('--config <file>', 'as for serve')
  .addOption(formatFlag(['text', 'json']))
  .action(async (flags) => (await import('./doctor.ts')).doctor(flags));

program
  .command('reproduce')
  .description('analyse an unpacked bundle again, as its repro.sh does; exit 10 when the finding is gone')
  .argument('<folder>', 'the unpacked bundle')
  .action(async (folder) => (await import('./reproduce.ts')).reproduce(folder));

// A reader such as `head` may leave early, which is no failure and must not change the exit code.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') fail(error);
});

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    // Commander has printed its message, or the help that was asked for.
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_NOT_DONE;
    return;
  }
  process.stderr.write(`assayer: ${messageOf(error).split('\n').map(visible).join('\n')}\n`);
  process.exitCode = EXIT_NOT_DONE;
}

await program.parseAsync().catch(fail);
