// One finding for each package and version, ranked by how near the repo's code comes to its flaws.
import { canonicalName } from '../../advisories/ecosystems.ts';
import type { Flaw } from '../../advisories/match.ts';
import type { Unnumbered } from '../report/ids.ts';
import { findingOf, someOf } from '../report/part.ts';
import type { FindingAdvisory, FlowStep, Judged, Reach, ScanPackage, Severity } from '../report/result.ts';
import type { Vulnerable } from './match-packages.ts';
import { type Evidence, namesSymbols } from './reach.ts';

const SEVERITIES: Severity[] = ['Low', 'Medium', 'High', 'Critical'];
const REACHES: Reach[] = ['unseen', 'unknown', 'imported', 'called', 'input'];
const MAX_LINE_LENGTH = 300;
const NAMED_ADVISORIES = 5;

interface Ranked {
  flaw: Flaw;
  evidence: Evidence;
  rank: number;
}

/** An index of `SEVERITIES`. Malware runs when it is installed, so use makes no difference to it. */
function rankOf(flaw: Flaw, { reach }: Evidence, { development }: ScanPackage): number {
  const rated = SEVERITIES.indexOf(flaw.rating ?? 'Medium');
  if ([flaw.id, ...flaw.aliases].some((id) => id.startsWith('MAL-'))) return rated;
  if (reach === 'input') return namesSymbols(flaw) ? Math.max(rated, SEVERITIES.indexOf('High')) : rated;
  const isApart = reach === 'unseen' || (reach === 'imported' && namesSymbols(flaw));
  return Math.max(0, rated - Number(isApart || development));
}

function describeUse({ flaw, evidence }: Ranked): string {
  const { reach, callee, through } = evidence;
  const target = namesSymbols(flaw) ? `the vulnerable \`${callee}\`` : `\`${callee}\``;
  const use = {
    input: `Request input reaches ${target}.`,
    called: through ? `The code uses ${through}, whose vendored code leads to ${target}.` : `The code calls ${target}.`,
    imported: through
      ? `The code imports ${through}, which brings it in.`
      : `The code imports it${namesSymbols(flaw) ? ', and is not seen to call a vulnerable function' : ''}.`,
    unseen: 'It is not seen in use, though another dependency may use it.',
    unknown: 'No code that could use it was analysed.',
  }[reach];
  const isVague = !namesSymbols(flaw) && reach !== 'unseen' && reach !== 'unknown';
  return isVague ? `${use} ${flaw.id} names no function, so any use of the package counts.` : use;
}

function describe(one: ScanPackage, ranked: Ranked[]): string {
  const first = ranked[0] as Ranked;
  const ids = ranked.map(({ flaw }) => flaw.id);
  return [
    `${one.name} ${one.version} is affected by ${someOf(ids, NAMED_ADVISORIES)}.`,
    first.flaw.summary &&
      `${ids.length > 1 ? `${first.flaw.id}: ` : ''}${first.flaw.summary.replace(/(?<![.…])$/, '.')}`,
    describeUse(first),
    one.via.length > 0 && `It comes through ${one.via.join(' > ')}.`,
    one.development && 'Only development needs it.',
  ]
    .filter(Boolean)
    .join(' ');
}

function advise({ package: { name, via }, flaws, fixedIn }: Vulnerable): string {
  const unfixed = flaws.filter((flaw) => flaw.fixedIn === null).map(({ id }) => id);
  if (unfixed.length === flaws.length) return `No version of ${name} is known to mend this. Remove or replace it.`;
  return [
    fixedIn ? `Upgrade ${name} to ${fixedIn} or later.` : `Upgrade ${name}; no one version is known to mend them all.`,
    via[0] && `If ${via[0]} does not allow that, upgrade it first.`,
    unfixed.length > 0 && `No version is known to mend ${someOf(unfixed)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function stepAt({ path, line, name, version }: ScanPackage, text: string): FlowStep {
  const code = text.slice(0, MAX_LINE_LENGTH);
  const [column, end_column] = [code.search(/\S|$/) + 1, code.trimEnd().length + 1];
  return { path, line, column, end_line: line, end_column, kind: 'sink', message: `${name} is at ${version}`, code };
}

function advisoryOf({ flaw, evidence: { reach } }: Ranked): FindingAdvisory {
  const { id, aliases, summary, rating, fixedIn } = flaw;
  return { id, aliases, summary, severity: rating, fixed_in: fixedIn, reach, names_symbols: namesSymbols(flaw) };
}

/** A decision covers these advisories, and the code's use of the package as far as it went. */
function judgedOf(ranked: Ranked[]): Judged[] {
  const nearest = Math.max(...ranked.map(({ evidence }) => REACHES.indexOf(evidence.reach)));
  const uses: (Judged & { value: Reach })[] = [
    { value: 'called', news: 'The code now calls it.' },
    { value: 'input', news: 'Request input now reaches it.' },
  ];
  const ids = ranked.map(({ flaw }) => flaw.id).sort();
  return [
    ...ids.map((id) => ({ value: id, news: `A new advisory affects it: ${id}.` })),
    ...uses.filter(({ value }) => REACHES.indexOf(value) <= nearest),
  ];
}

export function dependencyFinding(
  vulnerable: Vulnerable,
  lineText: string,
  evidenceOf: (flaw: Flaw) => Evidence,
): Unnumbered {
  const { package: one, flaws, fixedIn } = vulnerable;
  const nearness = ({ evidence }: Ranked): number => REACHES.indexOf(evidence.reach);
  const ranked = flaws
    .map((flaw) => ({ flaw, evidence: evidenceOf(flaw) }))
    .map((each): Ranked => ({ ...each, rank: rankOf(each.flaw, each.evidence, one) }))
    .sort((a, b) => b.rank - a.rank || nearness(b) - nearness(a));
  const { rank, evidence } = ranked[0] as Ranked;
  const { ecosystem, name, version, development, via, workspaces } = one;
  const basis = { judged: judgedOf(ranked), package: { ecosystem, name }, files: [one.path] };
  return findingOf(
    'vulnerable_dependency',
    {
      content: [ecosystem, canonicalName(ecosystem, name), version],
      title: `Vulnerable dependency: ${name} ${version}`,
      message: describe(one, ranked),
      remediation: advise(vulnerable),
      severity: SEVERITIES[rank] as Severity,
      routes: evidence.routes,
      flow: [...evidence.steps, stepAt(one, lineText)],
      dependency: {
        ...{ ecosystem, name, version, development, via, workspaces },
        reach: evidence.reach,
        fixed_in: fixedIn,
        advisories: ranked.map(advisoryOf),
      },
    },
    basis,
  );
}
