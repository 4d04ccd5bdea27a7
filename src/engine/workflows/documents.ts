// Workflow files as plain maps and lists, whose texts know where they stand.
import { isMap, isScalar, isSeq, parseAllDocuments } from 'yaml';
import { AliasError, expandAliases } from '../../platform/yaml.ts';
import type { Span } from '../ir/file.ts';
import { type ReadFile, Unreadable } from '../report/part.ts';

export interface Place extends Span {
  path: string;
}

export class Text {
  readonly value: string;
  readonly place: Place;
  /** As it stands in the file, with its quotes and indentation. */
  private readonly written: string;

  constructor(value: string, place: Place, written: string) {
    this.value = value;
    this.place = place;
    this.written = written;
  }

  /** Its parts, given in order, each with its own place where folding or escapes have not changed it. */
  parts(values: string[]): Text[] {
    let from = 0;
    return values.map((value) => {
      // The bound keeps a text whose every part is changed from being searched again for each.
      const at = this.written.slice(from, from + value.length + 4000).indexOf(value);
      if (at < 0) return new Text(value, this.place, '');
      const start = this.place.start + from + at;
      from += at + value.length;
      return new Text(value, { path: this.place.path, start, end: start + value.length }, value);
    });
  }

  lines(): Text[] {
    return this.parts(this.value.split('\n').map((line) => line.trim()));
  }
}

export type Node = Text | Node[] | Map<string, Node> | undefined;

export const mapOf = (node: Node): Map<string, Node> => (node instanceof Map ? node : new Map());
export const listOf = (node: Node): Node[] => (Array.isArray(node) ? node : node ? [node] : []);
export const textOf = (node: Node): Text | undefined => (node instanceof Text ? node : undefined);
export const at = (node: Node, ...keys: string[]): Node => keys.reduce((inner, key) => mapOf(inner).get(key), node);
export const stringAt = (node: Node, ...keys: string[]): string => textOf(at(node, ...keys))?.value ?? '';

/** Every text in it, at any depth. */
export function textsIn(node: Node): Text[] {
  if (node instanceof Text) return [node];
  return (node instanceof Map ? [...node.values()] : (node ?? [])).flatMap(textsIn);
}

const MAX_LENGTH = 2 * 1024 * 1024;
const MAX_DEPTH = 100;

function convert(node: unknown, path: string, source: string, depth: number): Node {
  if (depth > MAX_DEPTH) throw new Unreadable('it is nested too deeply');
  const inner = (child: unknown): Node => convert(child, path, source, depth + 1);
  if (isSeq(node)) return node.items.map(inner);
  if (isMap(node)) {
    const pairs = node.items.map(({ key, value }): [string, Node] => [
      String(isScalar(key) ? key.value : ''),
      inner(value),
    ]);
    const merged = pairs.flatMap(([key, value]) => (key === '<<' ? listOf(value).toReversed() : []));
    return new Map([...merged.flatMap((one) => [...mapOf(one)]), ...pairs.filter(([key]) => key !== '<<')]);
  }
  if (!isScalar(node) || !node.range) return undefined;
  const [start, end] = node.range;
  return new Text(String(node.value ?? ''), { path, start, end }, source.slice(start, end));
}

function parse(path: string, source: string): Node {
  if (source.length > MAX_LENGTH) throw new Unreadable('it is larger than 2 MiB');
  // In GitLab, a first document may declare the inputs of the second.
  const documents = parseAllDocuments(source, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'silent',
  });
  const lineAt = (offset: number): number => source.slice(0, offset).split('\n').length;
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) throw new Unreadable(`it is not valid YAML, from line ${lineAt(error.pos[0])}`);
  const document = documents.findLast(({ contents }) => isMap(contents));
  if (!document) return undefined;
  try {
    expandAliases(document, 'refuse');
  } catch (fault) {
    throw fault instanceof AliasError
      ? new Unreadable(`the alias on line ${lineAt(fault.offset)} cannot be expanded`)
      : fault;
  }
  return convert(document.contents, path, source, 0);
}

/** Parses each file once, and remembers those that could not be read. */
export class Documents {
  readonly sources = new Map<string, string>();
  readonly faults = new Map<string, string>();
  private readonly parsed = new Map<string, Node>();
  private readonly read: ReadFile;

  constructor(read: ReadFile) {
    this.read = read;
  }

  get(path: string): Node {
    if (this.parsed.has(path)) return this.parsed.get(path);
    this.parsed.set(path, undefined);
    try {
      const source = this.read(path);
      if (source === undefined) return undefined;
      this.sources.set(path, source);
      this.parsed.set(path, parse(path, source));
    } catch (error) {
      if (!(error instanceof Unreadable || error instanceof RangeError)) throw error;
      this.faults.set(path, error instanceof Unreadable ? error.message : 'it is nested too deeply');
    }
    return this.parsed.get(path);
  }
}
