// Checks a repo's CI workflows, and gives one finding for each place.
import { groupBy } from '../../platform/batches.ts';
import { shapedSecrets } from '../checks/secret-text.ts';
import type { Unnumbered } from '../report/ids.ts';
import { fileRow, findingOf, type Part, type ReadFile } from '../report/part.ts';
import type { FlowStep } from '../report/result.ts';
import { SourceText } from '../report/source-text.ts';
import { Documents } from './documents.ts';
import { runActionAlone, runWorkflow } from './github.ts';
import { isExhausted, type Run } from './github-steps.ts';
import { runPipeline } from './gitlab.ts';
import { GITHUB_WORKFLOW, GITLAB_PIPELINE } from './paths.ts';
import type { Hit, Step } from './taint.ts';

const CONFIDENCES = ['High', 'Medium', 'Low'];

function hitsIn(path: string, documents: Documents, workflows: string[]): Hit[] {
  if (GITLAB_PIPELINE.test(path)) return runPipeline(documents, path);
  const run: Run = {
    documents,
    root: path.slice(0, Math.max(path.lastIndexOf('.github/'), 0)),
    hits: [],
    stepsTaken: 0,
  };
  if (!GITHUB_WORKFLOW.test(path)) runActionAlone(run, documents.get(path));
  else
    runWorkflow(
      run,
      documents.get(path),
      workflows.map((one) => documents.get(one)),
    );
  if (isExhausted(run)) documents.faults.set(path, 'it takes too many steps, with those of the actions that it uses');
  return run.hits;
}

function flowOf(steps: Step[], text: SourceText): FlowStep[] {
  const flow = steps.map(({ place, message }, index): FlowStep => {
    const region = text.region(place.path, place);
    const kind = index === steps.length - 1 ? 'sink' : index === 0 ? 'source' : 'step';
    return { ...region, kind, message, code: text.line(place.path, region.line) };
  });
  const [first, second] = flow;
  // An expression that stands in the script is its own source.
  return flow.length === 2 && first?.line === second?.line && first?.path === second?.path ? flow.slice(1) : flow;
}

function worstOf(hits: Hit[], text: SourceText): Unnumbered {
  const rank = ({ severity, confidence }: Hit): number =>
    CONFIDENCES.indexOf(confidence) + (severity === 'Medium' ? 0.5 : 0);
  const { kind, trace, identity, message, severity, confidence } = hits.toSorted((a, b) => rank(a) - rank(b))[0] as Hit;
  return findingOf(kind, {
    content: identity.map((part) => part.replace(/\s/g, '')),
    flow: flowOf(trace.steps, text),
    ...{ message, confidence },
    ...(severity && { severity }),
  });
}

export function checkWorkflows(paths: string[], read: ReadFile): Part {
  const documents = new Documents(read);
  const workflows = paths.filter((path) => GITHUB_WORKFLOW.test(path));
  const hits = paths.flatMap((path) => hitsIn(path, documents, workflows));
  const byPlace = groupBy(hits, ({ kind, trace }) => JSON.stringify([kind, trace.steps.at(-1)?.place]));
  const quoted = new Set(hits.flatMap(({ trace }) => trace.steps.map(({ place }) => place.path)));
  const sourceOf = (path: string): string => documents.sources.get(path) ?? '';
  const secrets = [...quoted].map((path) => [path, shapedSecrets(sourceOf(path)).map(({ span }) => span)] as const);
  const text = new SourceText(sourceOf, new Map(secrets));
  const seen = new Set([...documents.sources.keys(), ...documents.faults.keys()]);
  return {
    findings: [...byPlace.values()].map((twins) => worstOf(twins, text)),
    files: [...seen].map((path) => fileRow(path, documents.faults.get(path))),
    unchecked: [...documents.faults].map(([path, cause]) => `${path} could not be read: ${cause}.`),
  };
}
