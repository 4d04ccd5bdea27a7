// GitLab hands outsiders' text to a job as variables, so it is dangerous only where a script evaluates it.
import { posix } from 'node:path';
import { at, type Documents, listOf, mapOf, type Node, stringAt, Text, textOf, textsIn } from './documents.ts';
import { commandsOf, runsFiles, Shell, WorkingTree } from './shell.ts';
import { after, type Hit, passed, source, type Trace, type Value } from './taint.ts';

const OUTSIDERS_TEXT =
  /\b(?:CI_MERGE_REQUEST_(?:TITLE|DESCRIPTION|SOURCE_BRANCH_NAME)|CI_EXTERNAL_PULL_REQUEST_SOURCE_BRANCH_NAME|CI_COMMIT_(?:MESSAGE|TITLE|DESCRIPTION|AUTHOR|REF_NAME)|GITLAB_USER_NAME)\b/g;
const SETTINGS = new Set(
  'default include stages variables workflow spec image services cache before_script after_script'.split(' '),
);
/** GitLab's own limits. */
const MAX_INCLUDES = 150;
const MAX_EXTENDS = 11;

/** The top-level keys of the file and of the local files that it includes. */
function withIncludes(documents: Documents, path: string): Map<string, Node> {
  const root = /(?:^|\/)\.gitlab-ci\.ya?ml$/.test(path) ? posix.dirname(path) : '.';
  const paths = new Set([path]);
  for (const one of paths) {
    for (const include of listOf(at(documents.get(one), 'include'))) {
      const local = textOf(include)?.value ?? stringAt(include, 'local');
      if (/\.ya?ml$/.test(local) && !local.includes('://') && paths.size <= MAX_INCLUDES)
        paths.add(posix.join(root, local));
    }
  }
  const all = [...paths].reverse().map((one) => mapOf(documents.get(one)));
  const variables = new Map(all.flatMap((file) => [...mapOf(file.get('variables'))]));
  return new Map<string, Node>([...all.flatMap((file) => [...file]), ['variables', variables]]);
}

/** The job first, then what it extends, then the defaults. */
function lineageOf(pipeline: Map<string, Node>, job: Node): Node[] {
  const lineage = new Set([job]);
  for (const node of lineage) {
    if (lineage.size > MAX_EXTENDS ** 2) break;
    for (const { value } of textsIn(at(node, 'extends')).toReversed()) lineage.add(pipeline.get(value));
  }
  return [...lineage, pipeline.get('default'), pipeline];
}

/** A list whose first item names a job is taken for `!reference [job, key]`. */
function scriptsIn(pipeline: Map<string, Node>, node: Node, depth = 0): Text[] {
  if (!Array.isArray(node) || depth > 3) return node instanceof Text ? [node] : [];
  const referred = at(pipeline, ...textsIn(node).map(({ value }) => value));
  return (node.length > 1 && referred ? [referred] : node).flatMap((item) => scriptsIn(pipeline, item, depth + 1));
}

function predefinedIn({ value, place }: Text): [string, Value][] {
  return (value.match(OUTSIDERS_TEXT) ?? []).map((name) => [name, source(['text'], name, place)]);
}

function variablesOf(lineage: Node[]): Map<string, Value> {
  const written = new Map(lineage.toReversed().flatMap((node) => [...mapOf(at(node, 'variables'))]));
  const variables = new Map<string, Value>();
  for (const [name, node] of written) {
    const text = textOf(node) ?? textOf(at(node, 'value'));
    if (!text || stringAt(node, 'expand') === 'false') continue;
    // GitLab expands these itself, whatever quotes they hold.
    const value = new Shell([...predefinedIn(text), ...variables]).valueIn(text.value.replace(/['"]/g, ''), text);
    if (Object.keys(value).length > 0)
      variables.set(name, passed(value, text.place, `Stored in the variable \`${name}\``));
  }
  return variables;
}

function untrustedCode(name: string, ran: Trace, lineage: Node[]): Hit {
  const [secret] = lineage.flatMap((node) => textsIn([at(node, 'secrets'), at(node, 'id_tokens')]));
  const runs = `The job \`${name}\` fetches a merge request and runs its code with this pipeline's rights`;
  const common = { identity: [name], confidence: 'Medium' as const };
  if (!secret) return { ...common, kind: 'workflow_untrusted_code', trace: ran, message: `${runs}.` };
  const trace = after(ran, secret.place, 'The job is given a secret');
  return { ...common, kind: 'workflow_secret_exposure', trace, message: `${runs}, and is given a secret.` };
}

function runJob(pipeline: Map<string, Node>, name: string): Hit[] {
  const lineage = lineageOf(pipeline, pipeline.get(name));
  const lines = ['before_script', 'script', 'after_script']
    .flatMap((key) => scriptsIn(pipeline, lineage.map((node) => at(node, key)).find(Boolean)))
    .flatMap(commandsOf);
  const shell = new Shell(variablesOf(lineage));
  const tree = new WorkingTree();
  const hits: Hit[] = [];
  let checkout: Trace | undefined;
  let ran: Trace | undefined;
  for (const line of lines) {
    shell.define(predefinedIn(line));
    const { text } = shell.run(line);
    if (text) {
      const trace = after(text, line.place, 'Reaches code that the script evaluates');
      const message = `An outsider chooses \`${text.name}\`, and it reaches code that the script evaluates.`;
      hits.push({
        kind: 'workflow_injection',
        trace,
        identity: ['', line.value],
        message,
        severity: 'Medium',
        confidence: 'High',
      });
    }
    // A merge request's own pipeline runs its code in any case, without protected variables.
    const isOther = /merge-requests\/\$|mr +checkout/.test(line.value) && !line.value.includes('CI_MERGE_REQUEST_IID');
    const found = tree.checkedOutBy(line, isOther ? source(['number'], 'a merge request', line.place) : {});
    checkout ??= found && after(found, line.place, "The merge request's code is checked out");
    if (checkout && runsFiles(line)) ran ??= after(checkout, line.place, 'Runs code from it');
  }
  return ran ? [...hits, untrustedCode(name, ran, lineage)] : hits;
}

export function runPipeline(documents: Documents, path: string): Hit[] {
  const pipeline = withIncludes(documents, path);
  return [...pipeline.keys()].filter((name) => !SETTINGS.has(name)).flatMap((name) => runJob(pipeline, name));
}
