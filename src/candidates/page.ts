// The links, forms and scripts of one HTML page.
import type { Input } from '../contract/surface.ts';
import { attributeOf, descendantsOf, elementsOf, type HtmlElement, isCsrfName, textOf } from '../platform/html.ts';
import { namesDestruction, namesLogout, wordsOf } from '../platform/route-names.ts';
import type { EndpointDraft } from './endpoint-set.ts';

export interface PageParts {
  links: URL[];
  forms: EndpointDraft[];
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

function formDraft(form: HtmlElement, action: URL, page: URL): EndpointDraft {
  const posts = attributeOf(form, 'method')?.toLowerCase() === 'post';
  const fields = descendantsOf(form).filter(({ tagName }) => /^(input|select|textarea|button)$/.test(tagName));
  const inputs = fields.flatMap((field): Input[] => {
    const name = attributeOf(field, 'name');
    const type = attributeOf(field, 'type')?.toLowerCase();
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
        examples: type === 'password' ? [] : examplesOf(field).filter(Boolean),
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
    sources: [{ source: 'Form', id: `form:${page.pathname}` }],
  };
}

/** A link's label can say what its address does not. */
function endsSessionOrDeletes(link: HtmlElement): boolean {
  const label = wordsOf([link, ...descendantsOf(link)].map(textOf).join(' ').slice(0, 40));
  return label.length <= 3 && (namesLogout(label.join(' ')) || namesDestruction(label.join(' ')));
}

export function partsOf(html: string, page: URL): PageParts {
  const elements = elementsOf(html);
  const named = (tag: string): HtmlElement[] => elements.filter(({ tagName }) => tagName === tag);
  const resolve = (address: string | undefined, base: URL): URL[] =>
    address !== undefined && URL.canParse(address, base.href) ? [new URL(address, base)] : [];
  const base = named('base').flatMap((element) => resolve(attributeOf(element, 'href'), page))[0] ?? page;
  const anchors = named('a').filter((link) => !endsSessionOrDeletes(link));
  return {
    links: [...anchors, ...named('iframe')].flatMap((link) =>
      resolve(attributeOf(link, 'href') ?? attributeOf(link, 'src'), base),
    ),
    forms: named('form').flatMap((form) =>
      resolve(attributeOf(form, 'action') || page.href, base).map((action) => formDraft(form, action, page)),
    ),
    scriptUrls: named('script').flatMap((script) => resolve(attributeOf(script, 'src'), base)),
    inlineScripts: named('script').map(textOf).filter(Boolean),
  };
}
