// Templates, mappers and pages. Each is lowered to functions of its data, which print through the model `__template`.
// Where a template holds a language that has a grammar, that language's front end lowers those parts.
import type { Language, Template } from '../language.ts';
import { astroCode } from './astro.ts';
import { bladeCode } from './blade.ts';
import { type DialectName, dialectByName, dialectOf, mayBePlain, readsInput } from './dialects.ts';
import { addEjs, ejsTags } from './ejs.ts';
import { writeFreeMarker } from './freemarker.ts';
import { writeGoTemplate } from './go-template.ts';
import { writeHandlebars } from './handlebars.ts';
import { HostCode } from './host-code.ts';
import { jinjaTags, writeJinja } from './jinja.ts';
import { jspCode, writeJsp } from './jsp.ts';
import { blank, scriptsOf, type Tag, tagsOf, without } from './markup.ts';
import { writeMapper } from './mybatis.ts';
import { writePug } from './pug.ts';
import { writeThymeleaf } from './thymeleaf.ts';
import { writeVelocity } from './velocity.ts';
import { vueCode } from './vue.ts';
import { Writer } from './writer.ts';

const WRITERS: Partial<Record<DialectName, (w: Writer, text: string) => void>> = {
  jinja: writeJinja,
  handlebars: writeHandlebars,
  go: writeGoTemplate,
  pug: writePug,
  thymeleaf: writeThymeleaf,
  mybatis: writeMapper,
  jsp: writeJsp,
  freemarker: (w, text) => writeFreeMarker(w, text, false),
  'freemarker-html': (w, text) => writeFreeMarker(w, text, true),
  velocity: writeVelocity,
};
const HOSTS: Partial<Record<DialectName, string>> = {
  blade: 'php',
  jsp: 'java',
  ejs: 'javascript',
  vue: 'javascript',
  astro: 'javascript',
};
const COMMENT_CLOSERS: Record<string, string> = {
  '<!--': '-->',
  '{#': '#}',
  '{{!': '}}',
  '{{--': '--}}',
  '{{/*': '*/',
  '<#--': '-->',
  '#*': '*#',
  '<%#': '%>',
  '<%--': '--%>',
  '//-': '\n',
};

const COMMENT_OPENERS: Partial<Record<DialectName, string>> = {
  jinja: '{#',
  handlebars: '{{!',
  blade: '{{--',
  go: '{{/*',
  freemarker: '<#--',
  'freemarker-html': '<#--',
  velocity: '#*',
  ejs: '<%#',
  jsp: '<%--',
  pug: '//-',
};

/** How to open and close a comment in this template. */
export function commentStyleOf(path: string, text: string): [opener: string, closer: string] {
  const opener = COMMENT_OPENERS[dialectOf(path, text) ?? 'page'] ?? '<!--';
  return [opener, opener === '{{/*' ? '*/}}' : (COMMENT_CLOSERS[opener] ?? '').trim()];
}

/** Both sides of a choice within one line would stand next to each other as one expression. */
const INLINE_ELSE = /\{%-? ?el(?:se|if)\b[^\n]{0,200}?\{%-? ?endif ?-?%\}/g;

const PAGE_TAGS: Partial<Record<DialectName, (text: string) => Iterable<Tag>>> = {
  ejs: ejsTags,
  page: () => [],
  velocity: (text) =>
    tagsOf(text, /#(?:if|elseif|else|end|foreach|set)\b|\$!?\{/g, (opener) => (opener[0] === '#' ? '\n' : '}')),
  thymeleaf: (text) => tagsOf(text, /\[[[(](?=[$#@*]\{)/g, (opener) => (opener === '[[' ? ']]' : ')]')),
};

/** In a page's script, a tag that prints stands as a name, and any other as nothing. */
function placeholder(tag: string): string {
  const prints = /^(\$|<%[-=]|\[[[(]|\{\{(?![#/!^]|-?\s*(if|else|end|range|with)\b))/.test(tag);
  return prints ? '_'.repeat(tag.length) : blank(tag);
}

/** The JavaScript in a page: an EJS template's own, and the scripts that read the browser's input. */
function pageCode(dialect: DialectName, whole: string): HostCode | undefined {
  const hasInput = readsInput(whole);
  if (dialect !== 'ejs' && !hasInput) return undefined;
  const text = dialect === 'jinja' ? whole.replace(INLINE_ELSE, blank) : whole;
  const tags = (PAGE_TAGS[dialect] ?? jinjaTags)(text);
  const page = hasInput ? without(text, tags, placeholder) : '';
  const code = new HostCode('.js', text);
  if (dialect === 'ejs') addEjs(code, text);
  for (const { start, end } of scriptsOf(page)) code.copy(start, end, page).add('\n;', end);
  return code.text === '' ? undefined : code;
}

function codeOf(dialect: DialectName, text: string): HostCode | undefined {
  if (dialect === 'blade') return bladeCode(text);
  if (dialect === 'jsp') return jspCode(text);
  if (dialect === 'astro') return astroCode(text);
  if (dialect === 'vue') return vueCode(text);
  return dialect === 'mybatis' || dialect === 'pug' ? undefined : pageCode(dialect, text);
}

function read(path: string, text: string): Template {
  const dialect = dialectOf(path, text) ?? 'page';
  const code = codeOf(dialect, text);
  const comments = tagsOf(
    text,
    /<[!#]--|#\*|\{#|\{\{(?:!|--|\/\*)|<%(?:#|--)|\/\/-/g,
    (opener) => COMMENT_CLOSERS[opener] ?? '',
  );
  return {
    code,
    startsWithEntry: dialect === 'ejs' || dialect === 'blade',
    comments: [...comments].map(({ opener, start, end }) => ({ start, end: end - Number(opener === '//-') })),
    write: (b, place) => WRITERS[dialect]?.(new Writer(b, place), text),
  };
}

export const templates: Language = {
  name: 'template',
  grammars: {},
  templates: {
    claims: (path) => mayBePlain(path) || dialectByName(path) !== undefined,
    hostOf: (path) => HOSTS[dialectByName(path) ?? 'page'],
    mayBePlain,
    isPlain: (path, text) => dialectOf(path, text) === undefined,
    read,
  },
  traits: {
    typesAreChecked: false,
    callConstructs: false,
    overloading: false,
    structuralInterfaces: false,
    emptyIsFalse: false,
    integerDivision: false,
  },
  lower: () => {},
  link: () => ({ import: () => [], name: (_, name) => [{ kind: 'library', name }] }),
};
