// The floor for a cold scan: read and parse the listed files with tree-sitter, and do nothing with the trees.
// Usage: node bare-parse.js LIST THREADS, where LIST is a JSON file of {path, grammar}.
import { readFileSync } from 'node:fs';
import { isMainThread, Worker, workerData } from 'node:worker_threads';

export interface ParseJob {
  path: string;
  grammar: string;
}

if (isMainThread) {
  const [list = '', threads] = process.argv.slice(2);
  const jobs = JSON.parse(readFileSync(list, 'utf8')) as ParseJob[];
  const next = new Int32Array(new SharedArrayBuffer(4));
  for (let thread = 0; thread < Number(threads); thread++)
    new Worker(new URL(import.meta.url), { workerData: { jobs, next } });
} else {
  const { Language, Parser } = await import('web-tree-sitter');
  const { jobs, next } = workerData as { jobs: ParseJob[]; next: Int32Array };
  const parsers = new Map<string, InstanceType<typeof Parser>>();
  await Parser.init();
  for (let job = jobs[Atomics.add(next, 0, 1)]; job; job = jobs[Atomics.add(next, 0, 1)]) {
    const parser = parsers.get(job.grammar) ?? new Parser().setLanguage(await Language.load(job.grammar));
    parsers.set(job.grammar, parser);
    parser.parse(readFileSync(job.path, 'utf8'))?.delete();
  }
}
