// Pug. `=` and `#{ }` escape; `!=` and `!{ }` do not. Indentation ends a block.
import { MACRO } from '../../ir/templates.ts';
import { type Dialect, readArguments, readExpression } from './expression.ts';
import { afterBrackets } from './markup.ts';
import type { Writer } from './writer.ts';

const JAVASCRIPT: Dialect = { globals: new Set() };
const HEAD = /(?:[\w.#-]|:(?=\w))*/y;

class PugReader {
  private readonly w: Writer;
  private readonly text: string;
  private position = 0;
  private readonly indents: number[] = [];

  constructor(w: Writer, text: string) {
    this.w = w;
    this.text = text;
  }

  private lineEnd(from: number): number {
    const end = this.text.indexOf('\n', from);
    return end === -1 ? this.text.length : end;
  }

  /** Gives each line that is indented by more than `outer` to `read`, which says where it stopped. */
  private lines(outer: number, read: (start: number, end: number, indent: number) => number): void {
    while (this.position < this.text.length) {
      const end = this.lineEnd(this.position);
      const indent = this.text.slice(this.position, end).search(/\S/);
      if (indent !== -1 && indent <= outer) return;
      const start = this.position + indent;
      this.position = end + 1;
      if (indent === -1) continue;
      const stop = read(start, end, indent);
      this.position = Math.max(this.position, stop + 1);
    }
  }

  block(outer: number): void {
    this.lines(outer, (start, end, indent) => {
      while ((this.indents.at(-1) ?? -1) >= indent) this.w.close(String(this.indents.pop()));
      this.w.moveTo({ start, end });
      return this.statement(this.text.slice(start, end).trimEnd(), indent) ? end : this.tag(start, indent);
    });
  }

  private open(indent: number): void {
    this.indents.push(indent);
    this.w.open(String(indent));
  }

  private statement(line: string, indent: number): boolean {
    const { w } = this;
    const [, word = '', rest = ''] = /^(\/\/|[-+]|[a-z]+(?=\s|$))\s*(.*)$/.exec(line) ?? [];
    const [name = '', ...names] = rest.match(/[\w$-]+/g) ?? [];
    if (word === '//') this.lines(indent, (_, end) => end);
    else if (/^(if|else|unless|when)$/.test(word)) this.open(indent);
    else if (word === 'include' || word === 'extends') w.render(w.text(rest), w.visible());
    else if (word === '-') {
      const { named } = readArguments(w, JAVASCRIPT, rest.replace(/^(var|let|const)\s/, ''));
      for (const [variable, term] of named) w.assign(variable, term);
    } else if (word === 'each' || word === 'for') {
      const element = w.element(readExpression(w, JAVASCRIPT, rest.replace(/^.*?\s(in|of)\s/, '')));
      this.open(indent);
      w.bind(name, element);
    } else if (word === '+') {
      const given = rest.slice(name.length + 1, afterBrackets(rest, name.length) - 1);
      w.render(w.text(`*${MACRO}${name}`), [w.object(readArguments(w, JAVASCRIPT, given))]);
    } else if (word === 'mixin') {
      w.entry(() => {
        for (const [index, parameter] of names.entries()) w.bind(parameter, w.field(w.data, String(index)));
        this.block(indent);
      }, MACRO + name);
    } else return false;
    return true;
  }

  /** Attributes may run over several lines, so it gives the end of the last. */
  private tag(start: number, indent: number): number {
    const { w, text } = this;
    let at = start;
    for (let isNested = true; isNested; at += isNested ? 2 : 0) {
      HEAD.lastIndex = at;
      at += HEAD.exec(text)?.[0].length ?? 0;
      if (text[at] === '(') at = this.attributes(at);
      isNested = text.startsWith(': ', at);
    }
    const end = this.lineEnd(at);
    const [, sign, source = ''] = /^(!?=)(.*)/.exec(text.slice(at, end)) ?? [];
    w.moveTo({ start: at, end });
    if (sign) w.print(readExpression(w, JAVASCRIPT, source), sign === '=' ? 'output' : 'raw_output');
    else this.interpolations(Math.max(start, at - 1), end);
    if (!sign && /^.?\.\s*$/.test(text.slice(at - 1, end))) {
      const isScript = text.startsWith('script', start);
      this.position = end + 1;
      if (isScript) w.html.feed('<script>');
      this.lines(indent, (from, to) => this.interpolations(from, to, isScript));
      if (isScript) w.html.feed('</script>');
    }
    return end;
  }

  private attributes(open: number): number {
    const close = afterBrackets(this.text, open);
    const inner = this.text.slice(open + 1, close - 1);
    for (const { 1: name = '', 2: source = '', index } of inner.matchAll(/(?<![\w:-])([\w:-]+)!=(?!=)([^\n,]*)/g)) {
      const start = open + 1 + index;
      this.w.moveTo({ start, end: start + name.length + 2 + source.length });
      this.w.print(readExpression(this.w, JAVASCRIPT, source), 'raw_output');
    }
    return close;
  }

  private interpolations(start: number, end: number, isScript = false): number {
    const { w } = this;
    const line = this.text.slice(start, end);
    const opener = /(?<!\\)[#!]\{/g;
    let position = 0;
    for (let match = opener.exec(line); match; match = opener.exec(line)) {
      if (isScript) w.html.feed(line.slice(position, match.index));
      position = opener.lastIndex = afterBrackets(line, match.index + 1);
      w.moveTo({ start: start + match.index, end: start + position });
      const term = readExpression(w, JAVASCRIPT, line.slice(match.index + 2, position));
      w.print(term, match[0] === '!{' ? 'raw_output' : w.html.escapedOutput());
    }
    if (isScript) w.html.feed(`${line.slice(position)}\n`);
    return end;
  }
}

export function writePug(w: Writer, text: string): void {
  w.entry(() => new PugReader(w, text).block(-1));
}
