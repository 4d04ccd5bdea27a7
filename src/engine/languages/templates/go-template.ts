// Go's templates. The package that runs one decides whether it is escaped, and html/template escapes for each context.
import { type Tag, tagsOf } from './markup.ts';
import type { Term, Writer } from './writer.ts';

const DOT = '.';
const TOKEN = /"(?:[^"\\]|\\.)*"?|`[^`]*`?|[()|]|[^\s()|]+/gs;

function operand(w: Writer, token: string): Term {
  if (!/^[.$]/.test(token)) return w.text(token.replace(/^["`]|["`]$/g, ''));
  const [head = '', ...fields] = token.split('.');
  const start = head === '$' ? w.data : (w.bound(head || DOT) ?? (head ? w.text() : w.data));
  return fields.filter(Boolean).reduce((term, name) => w.field(term, name), start);
}

/** Takes tokens off the end of the reversed list, up to a closing bracket. */
function pipeline(w: Writer, tokens: string[]): Term {
  let piped: Term | undefined;
  for (let token: string | undefined = '|'; token === '|'; ) {
    const name = /^[a-z_]/i.test(tokens.at(-1) ?? '') ? tokens.pop() : undefined;
    const terms: Term[] = [];
    for (token = tokens.pop(); token !== undefined && token !== '|' && token !== ')'; token = tokens.pop()) {
      terms.push(token === '(' ? w.nested(() => pipeline(w, tokens)) : operand(w, token));
    }
    if (piped) terms.push(piped);
    const [first, key] = terms;
    if (name === 'index' && first && key) piped = { value: w.b.loadIndex(first.value, key.value, w.at) };
    else piped = name ? w.filter(name, terms) : first;
  }
  return piped ?? w.text();
}

function read(w: Writer, tags: Generator<Tag>, isDefinition: boolean): void {
  let depth = 0;
  for (let tag = tags.next().value; tag; tag = tags.next().value) {
    w.moveTo(tag);
    const action = tag.inner.replace(/^-\s|\s-$/g, '').trim();
    const [, word = '', variable, assigns, source = ''] =
      /^(?:(if|else|end|range|with|define|block|template|break|continue)\b\s*)?(?:(?:\$\w+\s*,\s*)?(\$\w+)\s*(:?=))?(.*)$/s.exec(
        action,
      ) ?? [];
    const tokens = (source.match(TOKEN) ?? []).reverse();
    if (action.startsWith('/*') || /^(else|break|continue)$/.test(word)) continue;
    if (word === 'end') {
      if (depth-- === 0 && isDefinition) return;
      w.close('action');
    } else if (word === 'define' || word === 'block' || word === 'template') {
      const name = tokens.pop()?.slice(1, -1) ?? '';
      if (word !== 'define') w.render(w.text(name), [pipeline(w, tokens)]);
      if (word !== 'template') w.entry(() => read(w, tags, true), name);
    } else if (word) {
      const given = pipeline(w, tokens);
      const term = word === 'range' ? w.element(given) : given;
      depth++;
      w.open('action');
      if (word !== 'if') w.bind(DOT, term);
      if (variable) w.bind(variable, term);
    } else if (!variable) w.print(pipeline(w, tokens), 'output');
    else if (assigns === '=') w.assign(variable, pipeline(w, tokens));
    else w.bind(variable, pipeline(w, tokens));
  }
}

export function writeGoTemplate(w: Writer, text: string): void {
  w.entry(() =>
    read(
      w,
      tagsOf(text, /\{\{/g, () => '}}'),
      false,
    ),
  );
}
