// requirements.txt and pyproject.toml, where only `==` tells a version.
import { posix } from 'node:path';
import { z } from 'zod';
import { canonicalName } from '../../../advisories/ecosystems.ts';
import { Unreadable } from '../../report/part.ts';
import { directListing, type Entry, type Listing, type Source } from '../listing.ts';
import { listOf, mapOf, readToml } from './documents.ts';

export const pythonName = (name: string): string => canonicalName('PyPI', name);

const REQUIREMENT = /^([A-Za-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:$|(?=[<>=!~(;@]|--))\(?([^;]*)/;
const PIN = /(?:^|,)\s*===?\s*([\w.!+-]+)\s*(?:$|[,)]|\s--)/;

export const isForDevelopment = (name: string): boolean =>
  /(?:^|[/._-])(?:dev|develop|development|tests?|testing|lint|docs?|ci|typing)(?:$|[/._-])/i.test(name);

/** Undefined for what is no requirement. */
export function requirementOf(text: string): Pick<Entry, 'name' | 'version'> | undefined {
  const [, name, specifier = ''] = REQUIREMENT.exec(text.trim()) ?? [];
  return name === undefined ? undefined : { name: pythonName(name), version: PIN.exec(specifier)?.[1] ?? null };
}

interface Statement {
  line: number;
  text: string;
  /** The comment on its line and the indented ones below, where pip-compile says what needs it. */
  comments: string[];
}

function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  let continues = false;
  for (const [index, line] of text.split('\n').entries()) {
    const at = line.search(/(?<!\S)#/);
    const code = (at < 0 ? line : line.slice(0, at)).trim();
    if (code !== '' && !continues) statements.push({ line: index + 1, text: '', comments: [] });
    const last = statements.at(-1);
    if (last && code !== '') last.text += `${code.replace(/\\$/, '')} `;
    if (at > 0) last?.comments.push(line.slice(at + 1).trim());
    continues = code.endsWith('\\');
  }
  return statements;
}

function neededBy({ comments }: Statement): string[] {
  const start = comments.findIndex((comment) => /^via\b/.test(comment));
  const names = start < 0 ? [] : comments.slice(start).flatMap((comment) => comment.replace(/^via\b/, '').split(','));
  return names.map((name) => name.trim()).filter((name) => name !== '' && !name.startsWith('-c '));
}

export function readRequirements({ path, folder, text }: Source): Listing {
  const development = isForDevelopment(path.slice(/[^/]*requirements[^/]*(?:\/[^/]*)?$/.exec(path)?.index));
  const includes: string[] = [];
  const required = statementsOf(text).flatMap((statement) => {
    const included = /^(?:-r|--requirement)[\s=]*(\S+)/.exec(statement.text)?.[1];
    if (included && !included.includes('://')) includes.push(posix.join(folder, included));
    const link = /^(?:(?:-e|--editable)[\s=]*)?[\w+]+:\/\//.test(statement.text);
    if (link)
      return { name: /#egg=([\w.-]+)/.exec(statement.text)?.[1] ?? 'a URL', version: null, line: 0, parents: [] };
    // An option, or a path to the repo's own code.
    if (/^[-./$]|^[\w.-]+\//.test(statement.text)) return [];
    const requirement = requirementOf(statement.text);
    if (!requirement) throw new Unreadable(`line ${statement.line} is not a requirement that pip would take`);
    return { ...requirement, line: statement.line, parents: neededBy(statement) };
  });

  const pinned = required.filter(({ version }) => version !== null);
  const keys = new Map(pinned.map(({ name, line }) => [name, `${line}`]));
  const entries = new Map(pinned.map((one) => [`${one.line}`, { ...one, development, needs: [] as string[] }]));
  const roots = pinned.flatMap(({ line, parents }) => {
    const above = parents.flatMap((parent) => entries.get(keys.get(pythonName(parent)) ?? '') ?? []);
    for (const { needs } of above) needs.push(`${line}`);
    return above.length > 0 && above.length === parents.length ? [] : { key: `${line}`, development };
  });
  const isCompiled = pinned.some(({ parents }) => parents.length > 0) || text.includes('--hash');
  return {
    entries,
    roots,
    includes,
    unknown: required.filter(({ version }) => version === null).map(({ name }) => name),
    isDirectOnly: required.length > 0 && !isCompiled,
    covers: isCompiled && !development ? [`${folder}pyproject.toml`] : [],
  };
}

const Table = mapOf(z.unknown());
const Pyproject = z.object({
  project: z
    .object({ dependencies: listOf(z.string()), 'optional-dependencies': mapOf(z.array(z.string())) })
    .optional(),
  'dependency-groups': mapOf(z.array(z.unknown())),
  tool: z
    .object({
      poetry: z
        .object({ dependencies: Table, 'dev-dependencies': Table, group: mapOf(z.object({ dependencies: Table })) })
        .optional(),
    })
    .optional(),
});

/** Poetry takes a bare version as a pin. */
function poetryRequirements(table: Record<string, unknown> = {}): string[] {
  return Object.entries(table).flatMap(([name, value]) => {
    const { version = '', path } = typeof value === 'string' ? { version: value } : (value as Record<string, string>);
    if (name === 'python' || path) return [];
    return /^=*\d[\w.!+-]*$/.test(version) ? `${name}==${version.replace(/^=+/, '')}` : name;
  });
}

export function pyprojectRequirements(text: string): Omit<Entry, 'line'>[] {
  const { project, tool, 'dependency-groups': groups } = readToml(Pyproject, text);
  const poetry = tool?.poetry;
  const lists: [development: boolean, written: unknown[]][] = [
    [false, [...(project?.dependencies ?? []), ...poetryRequirements(poetry?.dependencies)]],
    ...Object.entries(project?.['optional-dependencies'] ?? {}).map(([extra, list]): [boolean, unknown[]] => [
      isForDevelopment(extra),
      list,
    ]),
    ...Object.entries(poetry?.group ?? {}).map(([group, { dependencies }]): [boolean, unknown[]] => [
      isForDevelopment(group),
      poetryRequirements(dependencies),
    ]),
    [true, [...Object.values(groups).flat(), ...poetryRequirements(poetry?.['dev-dependencies'])]],
  ];
  return lists.flatMap(([development, written]) =>
    written
      .flatMap((one) => (typeof one === 'string' && requirementOf(one)) || [])
      .map((requirement) => ({ ...requirement, development })),
  );
}

export function readPyproject({ text }: Source): Listing {
  const lines = text.split('\n').map(pythonName);
  const lineOf = ({ name, version }: Omit<Entry, 'line'>): number =>
    version === null
      ? 1
      : lines.findIndex((line) => line.includes(name) && line.includes(pythonName(version))) + 1 || 1;
  return directListing(pyprojectRequirements(text).map((one) => ({ ...one, line: lineOf(one) })));
}
