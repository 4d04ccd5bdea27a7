// Jinja, Django, Twig, Nunjucks and Swig, which share their tags.
import { MACRO } from '../../ir/templates.ts';
import { type Dialect, readArguments, readExpression } from './expression.ts';
import { type Tag, tagsOf } from './markup.ts';
import type { Arguments, Term, Writer } from './writer.ts';

const CLOSERS: Record<string, string> = { '{{': '}}', '{%': '%}', '{#': '#}' };
const NAMES = /[\p{L}_][\p{L}\d_]*/gu;

export const jinjaTags = (text: string): Generator<Tag> => tagsOf(text, /\{[{%#]/g, (opener) => CLOSERS[opener] ?? '');

const sourceOf = ({ inner }: Tag): string => inner.replace(/^[-+~]|[-+~]$/g, '').trim();

class JinjaReader implements Dialect {
  readonly globals = new Set(['request', 'app']);
  private readonly w: Writer;
  private readonly tags: Generator<Tag>;
  /** By the name that calls use: a macro's entry, or the file whose macros it stands for. */
  private readonly macros = new Map<string, string>([['_self', '']]);
  private readonly escapes = [true];
  private readonly filters: string[] = [];

  constructor(w: Writer, text: string) {
    this.w = w;
    this.tags = jinjaTags(text);
  }

  call(name: string, args: Arguments): Term | undefined {
    const { w } = this;
    const [first, ...rest] = args.positional;
    if (name === 'include' && first) return w.render(first, [...w.visible(), ...rest]);
    const [head = '', member] = name.split('.');
    const known = this.macros.get(head);
    if (known === undefined) return undefined;
    return w.render(w.text(member ? known + MACRO + member : known), [w.object(args)]);
  }

  /** Up to the tag with this word, or to the end. */
  read(last?: string): void {
    const { w } = this;
    for (let tag = this.tags.next().value; tag; tag = this.tags.next().value) {
      w.html.feed(tag.before);
      if (tag.opener === '{#') continue;
      w.moveTo(tag);
      const source = sourceOf(tag);
      if (tag.opener === '{{') this.print(source);
      else {
        const [word = ''] = source.split(/\W/, 1);
        if (word === last) return;
        this.statement(word, source.slice(word.length).trim());
      }
    }
  }

  private print(source: string): void {
    const { w } = this;
    const filter = this.filters.at(-1);
    const term = readExpression(w, this, filter ? `(${source})|${filter}` : source);
    const escaped = w.html.escapedOutput();
    w.print(term, this.escapes.at(-1) ? escaped : 'raw_output');
  }

  private statement(word: string, rest: string): void {
    const { w } = this;
    if (word === 'autoescape') this.escapes.push(!/^(off|false)/i.test(rest));
    else if (word === 'endautoescape' && this.escapes.length > 1) this.escapes.pop();
    else if (word === 'filter' || word === 'apply') this.filters.push(rest);
    else if (word === 'endfilter' || word === 'endapply') this.filters.pop();
    else if (word.startsWith('end')) w.close(word.slice(3));
    else if (/^(raw|verbatim|comment)$/.test(word)) this.skipTo(`end${word}`);
    else if (word === 'if') w.open(word);
    else if (word === 'for') this.loop(rest);
    else if (word === 'set') for (const [name, term] of readArguments(w, this, rest).named) w.assign(name, term);
    else if (/^(with|blocktrans|blocktranslate)$/.test(word)) this.with(word, rest.replace(/^with\b/, ''));
    else if (/^(include|extends|embed)$/.test(word)) this.include(rest);
    else if (word === 'macro') this.macro(rest);
    else if (word === 'import' || word === 'from') this.import(rest);
    else if (word === 'call') readExpression(w, this, rest);
    else if (word === 'url' || word === 'static') {
      const [, name] = /\sas (\w+)$/.exec(rest) ?? [];
      if (name) w.assign(name, w.text());
      else w.html.feed('/');
    }
  }

  private skipTo(word: string): void {
    let tag = this.tags.next().value;
    while (tag && !sourceOf(tag).startsWith(word)) tag = this.tags.next().value;
  }

  private loop(rest: string): void {
    const { w } = this;
    const [, names = '', source = ''] = /^(.*?)\sin\s(.*)$/s.exec(rest) ?? [];
    const element = w.element(readExpression(w, this, source.replace(/\.(items|values|all)\b(?!\()/, '')));
    const [last = '', ...earlier] = (names.match(NAMES) ?? []).reverse();
    w.open('for');
    w.bind(last, element);
    // The names before the last are a mapping's keys, or the first parts of each row.
    for (const [index, name] of earlier.reverse().entries()) w.bind(name, w.field(element, String(index)));
  }

  private with(word: string, rest: string): void {
    const { w } = this;
    const { positional, named } = readArguments(w, this, rest);
    const [, alias] = /\sas (\w+)$/.exec(rest) ?? [];
    w.open(word);
    if (alias && positional[0]) w.bind(alias, positional[0]);
    for (const [name, term] of named) w.bind(name, term);
  }

  private include(rest: string): void {
    const { w } = this;
    const isAlone = /\s(only|without context)$/.test(rest);
    const source = rest.replace(/\s(only|with(out)? context|ignore missing|with)(?=\s|$)/g, ',');
    const { positional, named } = readArguments(w, this, source);
    const [name = w.text(), ...given] = positional;
    w.render(name, [...(isAlone ? [] : w.visible()), ...given, w.object({ positional: [], named })]);
  }

  private macro(rest: string): void {
    const { w } = this;
    const [name = '', ...parameters] = rest.replace(/=[^,)]*/g, '').match(NAMES) ?? [];
    this.macros.set(name, MACRO + name);
    w.entry(() => {
      for (const [index, parameter] of parameters.entries()) {
        w.bind(parameter, w.either([w.field(w.data, parameter), w.field(w.data, String(index))]));
      }
      this.read('endmacro');
    }, MACRO + name);
  }

  private import(rest: string): void {
    const [, file = '', word, names = ''] = /^(?:['"]([^'"]*)['"]|_self)\s+(as|import)\s(.*)$/s.exec(rest) ?? [];
    for (const item of names.replace(/\swith(out)? context/, '').split(',')) {
      const [name = '', , alias = name] = item.trim().split(/\s+/);
      this.macros.set(alias, word === 'as' ? file : file + MACRO + name);
    }
  }
}

export function writeJinja(w: Writer, text: string): void {
  w.entry(() => new JinjaReader(w, text).read());
}
