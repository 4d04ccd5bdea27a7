// The checks of what a repo holds beside its code. Each loads its code only when the repo has something for it.
import { groupBy } from '../../platform/batches.ts';
import { compareText, numberFindings, type Unnumbered } from '../report/ids.ts';
import { type Part, someOf } from '../report/part.ts';
import type { FileReport, ScanResult } from '../report/result.ts';
import { isExamplePath, isTestPath } from '../resolve/test-paths.ts';
import { isWorkflow } from '../workflows/paths.ts';
import { applyIgnoreComments, configComments } from './ignore-comments.ts';
import { isInfrastructure } from './repo-file-kinds.ts';
import type { RepoScan } from './repo-files.ts';
import { byPath } from './scan-inputs.ts';
import { silentFrameworks } from './silent-frameworks.ts';

function checkWorkflows({ paths, files, cache }: RepoScan): Promise<Part> | Part {
  const workflows = paths.filter(isWorkflow);
  if (workflows.length === 0) return { findings: [], files: [] };
  return files.cached(cache, 'result-workflows', workflows, async (read) =>
    (await import('../workflows/check.ts')).checkWorkflows(workflows, read),
  );
}

const isKubernetes = (yaml: Buffer): boolean => yaml.includes('apiVersion:') && yaml.includes('kind:');

function nameInfrastructure({ paths, inputs }: RepoScan): Part {
  const manifests = inputs.configs.filter(
    ({ path, bytes }) =>
      /\.ya?ml$/.test(path) && isKubernetes(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)),
  );
  const all = [...paths.filter(isInfrastructure), ...manifests.map(({ path }) => path)];
  const unchecked = `Terraform, Kubernetes and Dockerfiles are not checked (${someOf(all)}); import another tool's report for those.`;
  return { findings: [], files: [], unchecked: all.length > 0 ? [unchecked] : [] };
}

async function checkHistory(scan: RepoScan, code: ScanResult): Promise<Part> {
  if (!scan.options.history) return { findings: [], files: [], unjudged: [{ cap: 'secret_in_history' }] };
  return (await import('./scan-history.ts')).scanHistory(scan, code);
}

/** As the code's own findings are finished: masked, lowered in tests, and open to ignore comments. */
async function finished(findings: Unnumbered[], { files, options }: RepoScan): Promise<Unnumbered[]> {
  if (findings.length === 0) return [];
  const { maskQuotedCode } = await import('./mask-code.ts');
  const rated = (await maskQuotedCode(findings)).map((finding): Unnumbered => {
    const isShipped = !isTestPath(finding.path) || isWorkflow(finding.path);
    const severity = isShipped && !isExamplePath(finding.path) ? finding.severity : 'Low';
    return { ...finding, severity, content: [options.repo, ...finding.content] };
  });
  const isPast = ({ cap }: Unnumbered): boolean => cap === 'secret_in_history';
  const present = [
    ...groupBy(
      rated.filter((one) => !isPast(one)),
      ({ path }) => path,
    ),
  ].flatMap(([path, inFile]) => {
    const text = files.read(path) ?? '';
    return applyIgnoreComments(inFile, text, configComments(text));
  });
  return [...present, ...rated.filter(isPast)];
}

/** A file that has a row already keeps it, unless it could not be read here. */
function withRows(rows: FileReport[], added: FileReport[]): FileReport[] {
  const known = new Set(rows.map(({ path }) => path));
  const faults = new Map(added.flatMap(({ path, reason }) => (reason ? [[path, reason]] : [])));
  const marked = rows.map((row): FileReport => {
    const reason = row.status === 'analysed' && faults.get(row.path);
    return reason ? { ...row, status: 'partial', reason } : row;
  });
  return [...marked, ...added.filter(({ path }) => !known.has(path))].sort(byPath);
}

export async function withRestOfRepo(scan: RepoScan, code: ScanResult, dependencies: Part): Promise<ScanResult> {
  const parts = [dependencies, await checkWorkflows(scan), await checkHistory(scan, code), nameInfrastructure(scan)];
  const added = numberFindings(
    await finished(
      parts.flatMap(({ findings }) => findings),
      scan,
    ),
  );
  const { packages, package_gaps } = dependencies;
  return {
    ...code,
    findings: [...code.findings, ...added].sort(
      (a, b) => compareText(a.path, b.path) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule),
    ),
    files: withRows(
      code.files,
      parts.flatMap(({ files }) => files),
    ),
    unchecked: [
      ...silentFrameworks(scan.paths, scan.files, code),
      ...[code, ...parts].flatMap(({ unchecked = [] }) => unchecked),
    ],
    unjudged: parts.flatMap(({ unjudged = [] }) => unjudged),
    ...(packages && { packages, package_gaps }),
  };
}
