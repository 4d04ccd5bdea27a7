// pom.xml, with its properties and managed versions, and those of its parents as far as they are in the repo.
import { posix } from 'node:path';
import { DOMParser, type Element, type Node, ParseError } from '@xmldom/xmldom';
import { Unreadable } from '../../report/part.ts';
import { directListing, type Entry, type Listing, type Source } from '../listing.ts';
import { beside } from './documents.ts';

const MAX_PARENTS = 20;
const MAX_EXPANSIONS = 20;
const MAX_VALUE_LENGTH = 500;

interface Pom {
  path: string;
  project: Element;
}

const elementsIn = (node: Node): Element[] => [...node.childNodes].filter((child) => child.nodeType === 1) as Element[];

function below(element: Element, ...names: string[]): Element[] {
  return names.reduce((found, name) => found.flatMap(elementsIn).filter((one) => one.localName === name), [element]);
}

const textOf = (element: Element, ...names: string[]): string | undefined =>
  below(element, ...names)[0]?.textContent?.trim();

function parse(text: string): Element {
  try {
    // Maven takes HTML's entities too, which are mere errors here, and not fatal.
    const project = new DOMParser({ onError: () => {} }).parseFromString(text, 'text/xml').documentElement;
    if (project?.localName === 'project') return project;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new Unreadable(`it is not valid XML, from line ${error.locator?.lineNumber || 1}`);
  }
  throw new Unreadable('it has no <project>');
}

/** The file itself first. */
function lineage({ path, text, read }: Source): Pom[] {
  const poms: Pom[] = [{ path, project: parse(text) }];
  for (const child of poms) {
    const wanted = textOf(child.project, 'parent', 'artifactId');
    const relative = textOf(child.project, 'parent', 'relativePath') ?? '..';
    const at = posix.join(posix.dirname(child.path), relative, relative.endsWith('.xml') ? '' : 'pom.xml');
    const parentText = wanted && relative && poms.length < MAX_PARENTS ? read(at) : undefined;
    const project = parentText === undefined ? undefined : beside(at, () => parse(parentText));
    if (project && textOf(project, 'artifactId') === wanted) poms.push({ path: at, project });
  }
  return poms;
}

function expander(poms: Pom[]): (text: string | undefined) => string {
  const properties = new Map<string, string | undefined>();
  for (const { project } of poms.toReversed()) {
    for (const one of below(project, 'properties').flatMap(elementsIn))
      properties.set(one.tagName, one.textContent?.trim());
    for (const field of ['groupId', 'artifactId', 'version']) {
      properties.set(`project.${field}`, textOf(project, field) ?? textOf(project, 'parent', field));
      properties.set(`project.parent.${field}`, textOf(project, 'parent', field));
    }
  }
  return (text = '') => {
    let value = text;
    for (let round = 0; round < MAX_EXPANSIONS && value.length < MAX_VALUE_LENGTH; round++) {
      value = value.replace(/\$\{([^}]+)\}/, (whole, name: string) => properties.get(name) ?? whole);
    }
    return value;
  };
}

export function readPom(source: Source): Listing {
  const poms = lineage(source);
  const expand = expander(poms);
  const nameOf = (one: Element): string => `${expand(textOf(one, 'groupId'))}:${expand(textOf(one, 'artifactId'))}`;
  const listed = (...names: string[]): [string, { path: string; element: Element }][] =>
    poms
      .toReversed()
      .flatMap(({ path, project }) =>
        below(project, ...names, 'dependencies', 'dependency').map((element) => ({ path, element })),
      )
      .map((one) => [nameOf(one.element), one]);
  const managed = new Map(listed('dependencyManagement'));
  const { project } = poms[0] as Pom;
  const ownGroup = `${textOf(project, 'groupId') ?? textOf(project, 'parent', 'groupId')}:`;

  const declared = [...new Map([...listed('profiles', 'profile'), ...listed()])].flatMap(([name, own]): Entry | [] => {
    const fallback = managed.get(name);
    const { path, element } = textOf(own.element, 'version') || !fallback ? own : fallback;
    const written = textOf(element, 'version') ?? '';
    // Another module of this build.
    if (name.startsWith(ownGroup) && /^\$\{(?:project\.(?:parent\.)?version|revision)\}$/.test(written)) return [];
    const version = /^\[?((?!LATEST|RELEASE$)[\w.+-]+)\]?$/.exec(expand(written))?.[1] ?? null;
    const scope = textOf(own.element, 'scope') ?? (fallback && textOf(fallback.element, 'scope'));
    const line = below(element, 'artifactId')[0]?.lineNumber ?? 1;
    return { name, version, path, line, development: scope === 'test' };
  });
  return directListing(declared);
}
