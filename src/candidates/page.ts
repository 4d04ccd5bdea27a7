// The links, forms and scripts of one HTML page.

import type { Input } from '../contract/surface.ts';
import { attributeOf, descendantsOf, elementsOf, type HtmlElement, isCsrfName, textOf } from '../platform/html.ts';
import { namesDestruction, namesLogout, routeWords, wordsOf } from '../platform/route-names.ts';
import type { Control } from './destructive-controls.ts';
import type { EndpointDraft } from './endpoint-set.ts';

export interface Form extends EndpointDraft {
  controls: Control[];
}

export interface PageParts {
  links: URL[];
  /** Links whose label says that they delete. */
  deletingLinks: URL[];
  forms: Form[];
  scriptUrls: URL[];
  inlineScripts: string[];
}

export function queryInputs(url: URL): Input[] {
  return [...url.searchParams].map(([name, value]) => ({ name, location: 'query', examples: value ? [value] : [] }));
}

function examplesOf(field: HtmlElement): string[] {
  if (field.tagName === 'textarea') return [textOf(field)];
  if (field.tagName !== 'select') return [attributeOf(field, 'value') ?? attributeOf(field, 'min') ?? ''];
  return descendantsOf(field).map((option) => attributeOf(option, 'value') ?? textOf(option).trim());
}

function submits(field: HtmlElement): boolean {
  return (attributeOf(field, 'type') ?? (field.tagName === 'button' ? 'submit' : '')).toLowerCase() === 'submit';
}

function deletes(button: HtmlElement, action: URL): boolean {
  const texts = [
    attributeOf(button, 'name'),
    attributeOf(button, 'value'),
    ...[button, ...descendantsOf(button)].map(textOf),
  ];
  const label = wordsOf(texts.join(' ')).join(' ');
  // The address tells a password's "Reset" from a database's.
  return namesDestruction(label) && namesDestruction(`${label} ${routeWords(action.pathname)}`);
}

function namesDeleting(value: string): boolean {
  const words = wordsOf(value);
  return words.length <= 3 && !value.includes('/') && namesDestruction(words.join(' '));
}

function typeOf(field: HtmlElement): string | undefined {
  return attributeOf(field, 'type')?.toLowerCase();
}

function controlsOf(fields: HtmlElement[], action: URL): Control[] {
  const hidden = fields.filter((field) => typeOf(field) === 'hidden');
  const hidesDeleting = hidden.some((field) => examplesOf(field).some(namesDeleting));
  const sent = (chosen: HtmlElement[]): Control['fields'] => [
    ...queryInputs(action),
    ...chosen.map((field) => ({ name: attributeOf(field, 'name') ?? '', examples: examplesOf(field).filter(Boolean) })),
  ];
  const buttons = fields.filter(submits);
  const others = fields.filter((field) => !submits(field));
  return (buttons.length > 0 ? buttons : [undefined]).map((button) => {
    const destroys = hidesDeleting || (button !== undefined && deletes(button, action));
    return { destroys, fields: sent([...(destroys ? hidden : others), ...(button ? [button] : [])]) };
  });
}

function formDraft(form: HtmlElement, action: URL, page: URL): Form {
  const posts = attributeOf(form, 'method')?.toLowerCase() === 'post';
  const fields = descendantsOf(form).filter(({ tagName }) => /^(input|select|textarea|button)$/.test(tagName));
  const inputs = fields.flatMap((field): Input[] => {
    const name = attributeOf(field, 'name');
    const type = typeOf(field);
    const isChoice = field.tagName === 'select' || type === 'radio' || type === 'checkbox';
    const offered = examplesOf(field).filter((value) => value && !(isChoice && namesDeleting(value)));
    // The token is fetched afresh with each request, and is no input to test.
    if (!name || isCsrfName(name) || type === 'button' || type === 'reset') return [];
    return [
      {
        name,
        location: type === 'file' ? 'file' : posts ? 'form' : 'query',
        type: type === 'number' ? 'integer' : undefined,
        format:
          field.tagName === 'button'
            ? 'submit'
            : type && /^(email|url|date|password|submit)$/.test(type)
              ? type
              : undefined,
        examples: type === 'password' ? [] : offered,
      },
    ];
  });
  const multipart = /multipart/i.test(attributeOf(form, 'enctype') ?? '');
  const override = inputs.find(({ name }) => name === '_method')?.examples[0];
  return {
    origin: action.origin,
    method: posts ? String(override ?? 'POST').toUpperCase() : 'GET',
    path: action.pathname,
    inputs: [...(posts ? queryInputs(action) : []), ...inputs.filter(({ name }) => name !== '_method')],
    encoding: posts ? (multipart ? 'multipart' : 'form') : undefined,
    formPage: posts ? page.pathname + page.search : undefined,
    controls: controlsOf(fields, action),
    sources: [{ source: 'Form', id: `form:${page.pathname}` }],
  };
}

/** A link's label can say what its address does not. */
function labelOf(link: HtmlElement): string {
  const words = wordsOf([link, ...descendantsOf(link)].map(textOf).join(' ').trim().slice(0, 40));
  return words.length <= 3 ? words.join(' ') : '';
}

export function partsOf(html: string, page: URL): PageParts {
  const elements = elementsOf(html);
  const named = (tag: string): HtmlElement[] => elements.filter(({ tagName }) => tagName === tag);
  const resolve = (address: string | undefined, base: URL): URL[] =>
    address !== undefined && URL.canParse(address, base.href) ? [new URL(address, base)] : [];
  const base = named('base').flatMap((element) => resolve(attributeOf(element, 'href'), page))[0] ?? page;
  const deleting = named('a').filter((link) => namesDestruction(labelOf(link)));
  const anchors = named('a').filter((link) => !deleting.includes(link) && !namesLogout(labelOf(link)));
  return {
    deletingLinks: deleting
      .flatMap((link) => resolve(attributeOf(link, 'href'), base))
      .filter(({ pathname, search }) => pathname + search !== page.pathname + page.search),
    links: [...anchors, ...named('iframe')].flatMap((link) =>
      resolve(attributeOf(link, 'href') ?? attributeOf(link, 'src'), base),
    ),
    forms: named('form').flatMap((form) =>
      resolve(attributeOf(form, 'action') || page.href, base).flatMap((action) => formDraft(form, action, page)),
    ),
    scriptUrls: named('script').flatMap((script) => resolve(attributeOf(script, 'src'), base)),
    inlineScripts: named('script').map(textOf).filter(Boolean),
  };
}
