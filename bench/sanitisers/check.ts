// Runs each modelled sanitiser beside its real library, and compares where its result is safe with where a scan says so.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { packageFile } from '../../src/platform/package-files.ts';
import { assayerJson } from '../run-assayer.ts';
import { INPUTS, PLACES, type Place } from './places.ts';

export const SANITISER_LANGUAGES = ['javascript', 'python', 'java', 'go', 'php'];

interface Language {
  /** Shell commands: the first installs the pinned libraries, and the second runs `file`. */
  install: string;
  run: string;
  file: string;
  imports: string;
  /** Prints the result of each of the `CALLS` on each line of its input. `call` is one of them. */
  program: string;
  call: string;
  /** The code that is scanned: `HANDLERS`, each of which puts the result `y` of a `CALL` into the `SINKS`. */
  app: string;
  handler: string;
  sinks: Record<Place['rule'], string>;
  /** Joins the literals `BEFORE` and `AFTER` with `y`. */
  text: string;
  /** Expressions of the input `x`. */
  calls: string[];
}

const fill = (template: string, parts: Record<string, string>): string =>
  template.replace(/\b[A-Z]+\b/g, (name) => parts[name] ?? name);

/** For each call, its result for each input. */
function runCalls(language: Language, folder: string): string[][] {
  const installed = join(folder, 'installed');
  mkdirSync(folder, { recursive: true });
  const CALLS = language.calls.map((CALL) => fill(language.call, { CALL })).join('\n');
  writeFileSync(join(folder, language.file), language.imports + fill(language.program, { CALLS }));
  if (!existsSync(installed) || readFileSync(installed, 'utf8') !== language.install) {
    execSync(language.install, { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
    writeFileSync(installed, language.install);
  }
  const input = `${INPUTS.join('\n')}\n`;
  const lines = execSync(language.run, { cwd: folder, input, encoding: 'utf8', maxBuffer: 1 << 28 }).split('\n');
  if (lines.length !== language.calls.length * INPUTS.length + 1)
    throw new Error(`${folder} gave ${lines.length} lines`);
  return language.calls.map((_, index) => lines.slice(index * INPUTS.length, (index + 1) * INPUTS.length));
}

/** Whether a scan reports each call in each place. */
function scanCalls(language: Language, folder: string): boolean[][] {
  const sinks = PLACES.map(({ rule, before, after }) => {
    const text = fill(language.text, { BEFORE: JSON.stringify(before), AFTER: JSON.stringify(after) });
    return fill(language.sinks[rule], { TEXT: text });
  });
  const handlers = language.calls.map((CALL, index) =>
    fill(language.handler, { CALL, NAME: `h${index}`, SINKS: sinks.join('\n') }),
  );
  const code = language.imports + fill(language.app, { HANDLERS: handlers.join('\n') });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, language.file), code);
  const { findings } = assayerJson<{ findings: { rule: string; line: number }[] }>([
    ...['scan', folder],
    ...['--format', 'json', '--no-cache'],
  ]);
  const reported = new Set(findings.map(({ rule, line }) => `${rule} ${line}`));
  const starts = code.split('\n').flatMap((line, index) => (line === sinks[0] ? [index + 1] : []));
  return starts.map((start) => PLACES.map(({ rule }, offset) => reported.has(`${rule} ${start + offset}`)));
}

/** Prints what is trusted too far, and with `listsDoubts` what is reported though no marker got out. False for the first. */
export function checkSanitisers(name: string, folder: string, listsDoubts: boolean): boolean {
  const language = parse(readFileSync(packageFile('bench/sanitisers', `${name}.yaml`), 'utf8')) as Language;
  const results = runCalls(language, join(folder, name, 'real'));
  const reports = scanCalls(language, join(folder, name, 'scanned'));
  let [faulty, doubts] = [0, 0];
  for (const [index, call] of language.calls.entries()) {
    const outputs = results[index] ?? [];
    // A call that always fails would pass for safe.
    if (outputs.every((output) => output === '!')) throw new Error(`${call} failed on every input`);
    const verdicts = PLACES.map(({ name: place, before, after, breaksOut }, at) => {
      const witness = outputs.find((output) => breaksOut(before + output + after));
      return { place, witness, isReported: reports[index]?.[at] };
    });
    const trusted = verdicts.filter(({ witness, isReported }) => witness && !isReported);
    const doubted = verdicts.filter(({ witness, isReported }) => !witness && isReported);
    if (trusted.length > 0)
      console.log(`trusted: ${call}: ${trusted.map(({ place, witness }) => `${place} by ${witness}`).join(', ')}`);
    if (listsDoubts && doubted.length > 0)
      console.log(`doubted: ${call}: ${doubted.map(({ place }) => place).join(' ')}`);
    faulty += Math.sign(trusted.length);
    doubts += doubted.length;
  }
  console.log(
    `${name}: ${language.calls.length} calls in ${PLACES.length} places; ${faulty} calls trusted too far; ` +
      `${doubts} places reported though no marker got out`,
  );
  return faulty === 0;
}
