// Runs a job's steps on paper, and those of the local actions that they use.
import { posix } from 'node:path';
import { at, type Documents, listOf, mapOf, type Node, stringAt, type Text, textOf, textsIn } from './documents.ts';
import { conditionGate, expressionsIn, type Gate, type Scope, strictest, valueIn } from './github-expressions.ts';
import { fileWrites } from './github-files.ts';
import { commandsOf, runsFiles, Shell, type WorkingTree } from './shell.ts';
import { after, type Hit, join, passed, source, type Trace, type Value } from './taint.ts';

const MAX_STEPS = 20_000;

/** Inputs that their action runs as a script. */
const SCRIPT_INPUTS: [action: RegExp, input: string][] = [
  [/^(?:actions\/github-script|appleboy\/ssh-action|jannekem\/run-python-script-action)$/, 'script'],
  [/^azure\/(?:cli|powershell)$/, 'inlinescript'],
  [/^nick-(?:fields|invision)\/retry$/, 'command'],
  [/^(?:addnab\/docker-run-action|uraimo\/run-on-arch-action)$/, 'run'],
];
/** Actions that run the checked-out project's own build. */
const BUILDS =
  /^(?:cypress-io\/github-action|pre-commit\/action|goreleaser\/goreleaser-action|bahmutov\/npm-install|ramsey\/composer-install|chromaui\/action|github\/codeql-action\/autobuild)$/;

export interface Run {
  documents: Documents;
  /** The repo's root, which `./` in `uses` means; '' or ending in `/`. */
  root: string;
  hits: Hit[];
  stepsTaken: number;
}

/** What a job's steps share, also with the actions that they use. */
export interface Job {
  run: Run;
  name: string;
  /** Set by steps through GITHUB_ENV, and by the job and the workflow. */
  env: Map<string, Value>;
  tree: WorkingTree;
  /** By folder, the checkouts of an outsider's code. */
  checkouts: Map<string, Trace>;
  /** Where such code first ran, and the first secret that a step from then on was given. */
  ran?: { trace: Trace; gate: Gate };
  secret?: Trace;
}

interface Step {
  job: Job;
  scope: Scope;
  gate: Gate;
  node: Node;
  env: Map<string, Value>;
  /** The files of the actions that this step is inside of. */
  within: string[];
}

/** The values of an `env`, `with` or `outputs` map. */
export function bindings(node: Node, scope: Scope, describe: (name: string) => string): [string, Value][] {
  return [...mapOf(node)].map(([name, written]) => [
    name,
    join(textsIn(written).map((text) => passed(valueIn(text, scope), text.place, describe(name)))),
  ]);
}

export const variables = (node: Node, scope: Scope): [string, Value][] =>
  bindings(at(node, 'env'), scope, (name) => `Stored in the variable \`${name}\``);

export function withValues(scope: Scope, prefix: string, values: Iterable<[string, Value]>): Scope {
  const added = [...values].map(([name, value]): [string, Value] => [`${prefix}.${name}`.toLowerCase(), value]);
  return { ...scope, values: new Map([...scope.values, ...added]) };
}

function inject(step: Step, { text }: Value, sink: Text, reaches: string): void {
  const { job, scope, gate } = step;
  if (!text) return;
  const { name, isPrivileged } = scope.trigger;
  job.run.hits.push({
    kind: 'workflow_injection',
    trace: after(text, sink.place, `Reaches ${reaches}`),
    identity: [step.within.length > 0 ? '' : job.name, sink.value],
    message: `An outsider chooses \`${text.name}\`${name && ` on \`${name}\``}, and it reaches ${reaches}.`,
    severity: isPrivileged && gate === 'open' ? 'High' : 'Medium',
    confidence:
      gate === 'open'
        ? 'High'
        : gate === 'own_code' && /head|pull_request|workflow_run/.test(text.name)
          ? 'Low'
          : 'Medium',
  });
}

function injectExpressions(step: Step, script: Text): void {
  for (const { expression, value } of expressionsIn(script, step.scope)) inject(step, value, expression, 'a script');
}

function checkOut({ job, scope, gate }: Step, folder: string, trace: Trace | undefined, where: Text): void {
  if (!trace || !scope.trigger.isPrivileged || gate === 'own_code') return;
  job.checkouts.set(folder, after(trace, where.place, "The pull request's code is checked out"));
}

/** Notes that the step runs files of the working tree, in the folder that `hint` mentions if it mentions one. */
function runFiles({ job, gate, node }: Step, where: Text, hint: string): void {
  const mentions = `${hint} ${stringAt(node, 'working-directory')}`;
  const found = [...job.checkouts].find(([folder]) => folder === '.' || mentions.includes(folder));
  if (found && gate !== 'own_code') job.ran ??= { trace: after(found[1], where.place, 'Runs code from it'), gate };
}

function runScript(step: Step, script: Text): [string, Value][] {
  const { job, scope } = step;
  injectExpressions(step, script);
  const headRef = scope.trigger.fields.some(([path]) => path === 'github.head_ref');
  const builtIn: [string, Value][] = headRef
    ? [['GITHUB_HEAD_REF', source(['text', 'branch'], 'GITHUB_HEAD_REF', script.place)]]
    : [];
  const shell = new Shell([...builtIn, ...step.env]);
  const lines = commandsOf(script);
  const writes = fileWrites(lines);
  const outputs = new Map<string, Value>();
  for (const line of lines) {
    const given = valueIn(line, scope);
    const value = join([shell.valueIn(line.value, line), given]);
    inject(step, shell.run(line, given), line, 'code that the script evaluates');
    checkOut(step, '.', job.tree.checkedOutBy(line, value), line);
    if (job.checkouts.size > 0 && runsFiles(line)) runFiles(step, line, script.value);
    const write = writes.get(line);
    if (!write) continue;
    const into = write.file === 'ENV' ? job.env : outputs;
    const stored = passed(value, line.place, `Written to GITHUB_${write.file} as \`${write.name}\``);
    into.set(write.name, write.continues ? join([into.get(write.name) ?? {}, stored]) : stored);
    // A line break starts another variable, such as BASH_ENV, which later steps run.
    if (write.file === 'ENV' && !write.continues && !given.text)
      inject(step, { text: value.lines }, line, 'GITHUB_ENV');
  }
  return [...outputs];
}

function runLocalAction(step: Step, folder: string, inputs: [string, Value][]): [string, Value][] {
  const { job, scope, gate, within } = step;
  const { documents, root } = job.run;
  const path = ['action.yml', 'action.yaml']
    .map((name) => posix.join(root, folder, name))
    .find((one) => documents.get(one));
  if (path === undefined || within.includes(path)) return [];
  const action = documents.get(path);
  const defaults = [...mapOf(at(action, 'inputs'))].map(([name, input]): [string, Value] => [
    name,
    valueIn(textOf(at(input, 'default')), scope),
  ]);
  const outer = withValues({ ...scope, values: new Map() }, 'inputs', [...defaults, ...inputs]);
  const inner = runSteps(job, at(action, 'runs', 'steps'), outer, gate, step.env, [...within, path]);
  const outputs = new Map([...mapOf(at(action, 'outputs'))].map(([name, output]) => [name, at(output, 'value')]));
  return bindings(outputs, inner, (name) => `Returned as the output \`${name}\``);
}

function runAction(step: Step, uses: Text): [string, Value][] {
  const { job, scope, node } = step;
  const action = uses.value.replace(/@.*/, '').toLowerCase();
  const given = new Map([...mapOf(at(node, 'with'))].map(([name, value]) => [name.toLowerCase(), textOf(value)]));
  if (action === 'actions/checkout') {
    const [ref, repository] = [valueIn(given.get('ref'), scope), valueIn(given.get('repository'), scope)];
    const request = given.get('ref')?.value.includes('pull/') ? ref.number : undefined;
    const folder = posix.join(given.get('path')?.value ?? '.').replace(/(?<=.)\/$/, '');
    job.checkouts.delete(folder);
    checkOut(step, folder, ref.commit ?? request ?? repository.fork, given.get('ref') ?? uses);
    return [];
  }
  for (const [pattern, input] of SCRIPT_INPUTS) {
    const script = pattern.test(action) ? given.get(input) : undefined;
    if (script) injectExpressions(step, script);
  }
  const isLocal = action.startsWith('./');
  if (isLocal || BUILDS.test(action)) runFiles(step, uses, uses.value);
  const inputs = bindings(at(node, 'with'), scope, (name) => `Passed as the input \`${name}\``);
  if (job.ran) job.secret ??= join(inputs.map(([, value]) => value)).secret;
  return isLocal ? runLocalAction(step, uses.value, inputs) : [];
}

/** Gives the scope after the last step. */
export function runSteps(
  job: Job,
  steps: Node,
  outer: Scope,
  outerGate: Gate,
  inherited: Iterable<[string, Value]> = [],
  within: string[] = [],
): Scope {
  let scope = outer;
  for (const node of listOf(steps)) {
    const gate = strictest([outerGate, conditionGate(stringAt(node, 'if'), scope.trigger)]);
    if (gate === 'closed' || ++job.run.stepsTaken > MAX_STEPS) continue;
    const shared = new Map([...inherited, ...job.env]);
    const env = new Map([...shared, ...variables(node, withValues(scope, 'env', shared))]);
    const step: Step = { job, scope: withValues(scope, 'env', env), gate, node, env, within };
    const [script, uses] = [textOf(at(node, 'run')), textOf(at(node, 'uses'))];
    const outputs = script ? runScript(step, script) : uses ? runAction(step, uses) : [];
    // What has run can stay behind, and read what later steps are given.
    if (job.ran) job.secret ??= join([...env.values(), valueIn(script, step.scope)]).secret;
    if (outputs.length > 0) scope = withValues(scope, `steps.${stringAt(node, 'id')}.outputs`, outputs);
  }
  return withValues(scope, 'env', job.env);
}

export const isExhausted = (run: Run): boolean => run.stepsTaken > MAX_STEPS;
