// The packages of each repo's own branch, as its last scan saw them.
import type { Page } from '../../contract/common.ts';
import {
  type Dependency,
  type DependencyQuery,
  type DependencyScope,
  Reach,
  type Upgrade,
} from '../../contract/dependency.ts';
import { found } from '../../contract/errors.ts';
import { SEVERITIES } from '../../formats/words.ts';
import { selectFindings } from '../../store/finding-queries.ts';
import { selectPackageGaps, selectPackages } from '../../store/packages.ts';
import { readAll } from '../../store/paging.ts';
import { selectProject } from '../../store/projects.ts';
import type { App } from '../app.ts';
import { getRepo, listRepos } from '../repos.ts';

export function listDependencies(app: App, query: DependencyQuery): Promise<Page<Dependency>> {
  return selectPackages(app.db, query);
}

const urgency = (a: Upgrade, b: Upgrade): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
  Reach.options.indexOf(a.reach) - Reach.options.indexOf(b.reach);

/** The most pressing first: by severity, then reach, then how many findings it would close. */
export async function listUpgrades(app: App, scope: DependencyScope): Promise<Upgrade[]> {
  const upgrades = new Map<string, Upgrade>();
  const filter = { ...scope, cap: 'vulnerable_dependency', status: 'Open' } as const;
  for (const { id, repo, path, severity, dependency } of await readAll((page) =>
    selectFindings(app.db, { ...filter, ...page }),
  )) {
    if (!dependency) continue;
    const { ecosystem, name, version, reach, fixed_in } = dependency;
    const key = `${ecosystem} ${name} ${version}`;
    const known = upgrades.get(key);
    const findings = known?.findings ?? [];
    findings.push({ id, repo, path });
    const advisories = dependency.advisories.map((advisory) => advisory.id);
    const own: Upgrade = { ecosystem, name, version, reach, fixed_in, severity, advisories, findings };
    if (!known || urgency(own, known) < 0) upgrades.set(key, own);
  }
  return [...upgrades.values()].sort((a, b) => urgency(a, b) || b.findings.length - a.findings.length);
}

/** Of one repo, or of the whole project, whose paths then start with their repo's name. */
export async function sbomOf(app: App, projectId: string, repo: string | undefined): Promise<object> {
  const project = found(await selectProject(app.db, projectId), 'project', projectId);
  const repos = repo === undefined ? (await listRepos(app, projectId)).items : [await getRepo(app, projectId, repo)];
  const gaps: string[] = [];
  for (const { name } of repos) {
    const own = (await selectPackageGaps(app.db, name)) ?? ['No scan has listed its packages yet.'];
    gaps.push(...own.map((gap) => `${name}: ${gap}`));
  }
  const packages = await readAll((page) => selectPackages(app.db, { project_id: projectId, repo, ...page }));
  const placed = repo === undefined ? packages.map((one) => ({ ...one, path: `${one.repo}/${one.path}` })) : packages;
  return (await import('../../formats/cyclonedx.ts')).toCycloneDx(repo ?? project.name, placed, gaps);
}
