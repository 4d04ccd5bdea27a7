// Thymeleaf. `th:utext` and `[( )]` print as they are; all else is escaped for its context.
import { type Dialect, interpolated, readArguments, readExpression } from './expression.ts';
import { type Attribute, elementsOf, tagsOf } from './markup.ts';
import type { Term, Writer } from './writer.ts';

const SPRING: Dialect = { globals: new Set(['param']) };
const SELECTED = '#object';
const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/i;
/** Thymeleaf runs an element's attributes in this order, however they are written. */
const ORDER = ['each', 'object', 'with', 'insert', 'replace', 'include', 'utext'];

const nameOf = ({ name }: Attribute): string => /^(?:th:|data-th-)(.*)/.exec(name)?.[1] ?? '';

function evaluate(w: Writer, source: string): Term {
  const spelled = source.trim().replaceAll('*{', `\${${SELECTED}.`);
  // A message's arguments become part of its text.
  const isText = spelled.startsWith('|') || spelled.startsWith('#{');
  return isText ? interpolated(w, SPRING, spelled) : readExpression(w, SPRING, spelled);
}

function run(w: Writer, attribute: Attribute): void {
  const { value } = attribute;
  const name = nameOf(attribute);
  w.moveTo(attribute);
  if (name === 'utext') w.print(evaluate(w, value), 'raw_output');
  else if (name === 'object') w.bind(SELECTED, evaluate(w, value));
  else if (name === 'each')
    w.bind(/\w+/.exec(value)?.[0] ?? '', w.element(evaluate(w, value.slice(value.indexOf(':') + 1))));
  else if (name === 'with')
    for (const [variable, term] of readArguments(w, SPRING, value).named) w.bind(variable, term);
  else {
    const [, file, given = ''] = /^(?:~\{)?\s*([\w/.-]+)[^(]*(?:\((.*)\))?/s.exec(value) ?? [];
    const { named } = readArguments(w, SPRING, given);
    if (file && file !== 'this') w.render(w.text(file), [...w.visible(), w.object({ positional: [], named })]);
  }
}

function inlined(w: Writer, text: string, offset: number): void {
  for (const { inner, start, end } of tagsOf(text, /\[\((?=[$*#|])/g, () => ')]')) {
    w.moveTo({ start: offset + start, end: offset + end });
    w.print(evaluate(w, inner), 'raw_output');
  }
}

export function writeThymeleaf(w: Writer, text: string): void {
  w.entry(() => {
    let position = 0;
    w.bind(SELECTED, w.data);
    for (const element of elementsOf(text)) {
      inlined(w, text.slice(position, element.start), position);
      position = element.end;
      if (!element.isEnd) w.open(element.name);
      for (const name of ORDER) for (const one of element.attributes) if (nameOf(one) === name) run(w, one);
      if (element.isEnd || element.isEmpty || VOID.test(element.name)) w.close(element.name);
    }
    inlined(w, text.slice(position), position);
  });
}
