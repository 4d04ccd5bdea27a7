// Runs a GitHub workflow on paper, once for each trigger that an outsider can set off.
import { posix } from 'node:path';
import { at, listOf, mapOf, type Node, stringAt, textsIn } from './documents.ts';
import { ANY_TRIGGER, TRIGGERS, type Trigger } from './github-events.ts';
import { conditionGate, type Gate, type Scope, strictest, valueIn } from './github-expressions.ts';
import { bindings, isExhausted, type Job, type Run, runSteps, variables, withValues } from './github-steps.ts';
import { WorkingTree } from './shell.ts';
import { after, join, type Step, type Value } from './taint.ts';

/** GitHub's own limit. */
const MAX_CALL_DEPTH = 10;

const newJob = (run: Run, name: string, env: [string, Value][]): Job => ({
  ...{ run, name },
  env: new Map(env),
  tree: new WorkingTree(),
  checkouts: new Map(),
});

function reportUntrustedCode({ run, name, ran, secret }: Job, trigger: Trigger): void {
  if (!ran) return;
  const confidence = ran.gate === 'open' ? 'High' : 'Low';
  const gated =
    ran.gate === 'open'
      ? ''
      : ' A maintainer has to let it run, which holds only if no commit can follow their review.';
  const runs = `On \`${trigger.name}\`, the job \`${name}\` runs a pull request's code with the repo's own rights`;
  if (!secret) {
    run.hits.push({
      kind: 'workflow_untrusted_code',
      trace: ran.trace,
      identity: [name],
      message: `${runs}.${gated}`,
      confidence,
    });
    return;
  }
  const trace = after(ran.trace, (secret.steps[0] as Step).place, `The job is given \`${secret.name}\``);
  const message = `${runs}, and is given \`${secret.name}\`.${gated}`;
  run.hits.push({ kind: 'workflow_secret_exposure', trace, identity: [name], message, confidence });
}

interface Outcome {
  gate: Gate;
  outputs: [string, Value][];
}

function callWorkflow(run: Run, node: Node, scope: Scope, gate: Gate, depth: number): [string, Value][] {
  const uses = stringAt(node, 'uses');
  if (!uses.startsWith('./') || depth >= MAX_CALL_DEPTH) return [];
  const called = run.documents.get(posix.join(run.root, uses));
  const inputs = bindings(at(node, 'with'), scope, (name) => `Passed as the input \`${name}\``);
  const inner = runJobs(run, called, withValues({ ...scope, values: new Map() }, 'inputs', inputs), gate, depth + 1);
  const declared = [...mapOf(at(called, 'on', 'workflow_call', 'outputs'))];
  const outputs = new Map(declared.map(([name, output]) => [name, at(output, 'value')]));
  return bindings(outputs, inner, (name) => `Returned as the output \`${name}\``);
}

function matrixOf(node: Node, scope: Scope): [string, Value][] {
  const matrix = at(node, 'strategy', 'matrix');
  const heldBy = (inner: Node): Value => join(textsIn(inner).map((text) => valueIn(text, scope)));
  if (!(matrix instanceof Map)) return [['*', heldBy(matrix)]];
  const included = listOf(matrix.get('include')).flatMap((row): [string, Node][] =>
    row instanceof Map ? [...row] : [['*', row]],
  );
  return [...matrix, ...included]
    .map(([name, values]): [string, Value] => [name, heldBy(values)])
    .filter(([, value]) => Object.keys(value).length > 0);
}

/** Gives the scope in which the workflow's own outputs are read. */
function runJobs(run: Run, workflow: Node, outer: Scope, outerGate: Gate, depth: number): Scope {
  const jobs = mapOf(at(workflow, 'jobs'));
  const outcomes = new Map<string, Outcome>();
  const outcomeOf = (name: string): Outcome => {
    const known = outcomes.get(name);
    if (known) return known;
    // Also ends a cycle of `needs`.
    const outcome: Outcome = { gate: 'open', outputs: [] };
    outcomes.set(name, outcome);
    const node = jobs.get(name);
    const condition = stringAt(node, 'if');
    const needs = textsIn(at(node, 'needs')).map(({ value }) => ({ name: value, ...outcomeOf(value) }));
    outcome.gate = strictest([
      outerGate,
      conditionGate(condition, outer.trigger),
      at(node, 'environment') ? 'vetted' : 'open',
      // A job is skipped with those that it needs, unless its condition says otherwise.
      ...(/(?:always|cancelled|failure)\(/.test(condition) ? [] : needs.map(({ gate }) => gate)),
    ]);
    if (outcome.gate === 'closed' || isExhausted(run)) return outcome;
    run.stepsTaken++;
    const given = needs.reduce((scope, need) => withValues(scope, `needs.${need.name}.outputs`, need.outputs), outer);
    const scope = withValues(given, 'matrix', matrixOf(node, given));
    const job = newJob(run, name, [...variables(workflow, scope), ...variables(node, scope)]);
    const last = runSteps(job, at(node, 'steps'), scope, outcome.gate);
    reportUntrustedCode(job, scope.trigger);
    outcome.outputs = [
      ...bindings(at(node, 'outputs'), last, (output) => `Returned as the job's output \`${output}\``),
      ...callWorkflow(run, node, scope, outcome.gate, depth),
    ];
    return outcome;
  };
  return [...jobs.keys()].reduce(
    (scope, name) => withValues(scope, `jobs.${name}.outputs`, outcomeOf(name).outputs),
    outer,
  );
}

function triggerNames(workflow: Node): string[] {
  const on = at(workflow, 'on');
  return on instanceof Map ? [...on.keys()] : textsIn(on).map(({ value }) => value);
}

/** False only when each workflow that it follows is in the repo, and no pull request sets one off. */
function followsPullRequests(workflow: Node, all: Node[]): boolean {
  return textsIn(at(workflow, 'on', 'workflow_run', 'workflows')).some(({ value }) => {
    const followed = all.filter((one) => stringAt(one, 'name') === value);
    return followed.length === 0 || followed.flatMap(triggerNames).some((name) => name.startsWith('pull_request'));
  });
}

export function runWorkflow(run: Run, workflow: Node, all: Node[]): void {
  for (const name of triggerNames(workflow)) {
    const trigger = name === 'workflow_call' ? ANY_TRIGGER : TRIGGERS.get(name);
    if (!trigger) continue;
    const types = textsIn(at(workflow, 'on', name, 'types')).map(({ value }) => value);
    const isVetted = types.length > 0 && types.every((type) => /^(?:labeled|assigned|milestoned)$/.test(type));
    const isOwn = name === 'workflow_run' && !followsPullRequests(workflow, all);
    runJobs(run, workflow, { trigger, values: new Map() }, isOwn ? 'own_code' : isVetted ? 'vetted' : 'open', 0);
  }
}

export function runActionAlone(run: Run, action: Node): void {
  runSteps(newJob(run, '', []), at(action, 'runs', 'steps'), { trigger: ANY_TRIGGER, values: new Map() }, 'open');
}
