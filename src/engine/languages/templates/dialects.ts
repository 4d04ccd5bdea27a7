// Tells which engine a file is written for: by its extension, and for HTML and the like by what it holds.
import { extname } from 'node:path';

export type DialectName =
  | 'jinja'
  | 'handlebars'
  | 'go'
  | 'pug'
  | 'thymeleaf'
  | 'mybatis'
  | 'ejs'
  | 'blade'
  | 'jsp'
  | 'vue'
  | 'astro'
  | 'freemarker'
  | 'freemarker-html'
  | 'velocity'
  | 'page';

const BY_EXTENSION: Record<string, DialectName> = {
  '.jinja': 'jinja',
  '.jinja2': 'jinja',
  '.twig': 'jinja',
  '.njk': 'jinja',
  '.nunjucks': 'jinja',
  '.swig': 'jinja',
  '.hbs': 'handlebars',
  '.handlebars': 'handlebars',
  '.mustache': 'handlebars',
  '.gohtml': 'go',
  '.pug': 'pug',
  '.jade': 'pug',
  '.ejs': 'ejs',
  '.jsp': 'jsp',
  '.jspf': 'jsp',
  '.jspx': 'jsp',
  '.vue': 'vue',
  '.astro': 'astro',
  '.ftlh': 'freemarker-html',
  '.ftlx': 'freemarker-html',
};
const SHARED_EXTENSION = /\.(html?|xml|j2|tmpl|tpl|gotmpl|ftl|vm)$/i;

const BROWSER_INPUT =
  /\blocation\.(hash|search|href(?!\s*=[^=])|pathname)|\(\s*(window\.|document\.)?location\s*\)|\bdocument\.(URL|documentURI|referrer|baseURI)|\bwindow\.name\b|['"]message['"]|\bonmessage\b/;
const REPLY = /\bXMLHttpRequest\b|\bfetch\(|\baxios[.(]|(\$|\bjQuery)\.(ajax|get|post|getJSON)\(/;
const WRITES_MARKUP = /(inner|outer|Adjacent)HTML\b|\.(html|(append|prepend)(To)?|before|after|replaceWith|write)\(/;

/** Whether a page's scripts have input of their own, and are worth parsing. */
export const readsInput = (page: string): boolean =>
  BROWSER_INPUT.test(page) || (REPLY.test(page) && WRITES_MARKUP.test(page));

const SIGNS: [DialectName, RegExp][] = [
  ['thymeleaf', /\s(th:|data-th-)[a-z]+=|xmlns:th=/],
  ['freemarker', /<#(if|list|assign|include|import|ftl)\b/],
  ['jinja', /\{%/],
  ['go', /\{\{-?\s?(\.[A-Z\s}]|(define|template|block) "|(range|if|with) [.$]|end\s?-?\}\})/],
  ['handlebars', /\{\{[{#>]/],
  ['ejs', /<%[-=]/],
  ['jinja', /\{\{/],
];

/** Whether files of this name are often no template at all. */
export const mayBePlain = (path: string): boolean => SHARED_EXTENSION.test(path);

export function dialectByName(path: string): DialectName | undefined {
  return /\.blade\.php$/i.test(path) ? 'blade' : BY_EXTENSION[extname(path).toLowerCase()];
}

/** Undefined for a file with nothing to analyse. */
export function dialectOf(path: string, text: string): DialectName | undefined {
  if (!mayBePlain(path)) return dialectByName(path);
  if (/\.xml$/i.test(path)) return /<mapper\s+namespace\s*=/.test(text) ? 'mybatis' : undefined;
  // Helm charts, Ansible roles and generators use the same engines for text that is no page.
  if (!/\.html?$/i.test(path) && !/<\/[a-z]/i.test(text)) return undefined;
  if (/\.(ftl|vm)$/i.test(path)) return /\.vm$/i.test(path) ? 'velocity' : 'freemarker';
  const [dialect] = SIGNS.find(([, sign]) => sign.test(text)) ?? [];
  return dialect ?? (text.includes('<script') && readsInput(text) ? 'page' : undefined);
}
