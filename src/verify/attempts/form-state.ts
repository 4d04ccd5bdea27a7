// What the app's own page would send along with a form: its CSRF token, and the credentials as it shows them.
import type { Endpoint } from '../../contract/surface.ts';
import { attributeOf, elementsOf, type HtmlElement, hiddenFieldsOf, isCsrfName } from '../../platform/html.ts';
import type { Session } from '../../target/session.ts';
import type { Assignment } from '../requests/request.ts';

export interface FormState {
  tokens: Assignment[];
  /** For the inputs that must not change. An app may wipe one that is left out. */
  kept: Assignment[];
  headers: Record<string, string>;
}

function metaTokenOf(elements: HtmlElement[]): string | undefined {
  const meta = elements.find((each) => each.tagName === 'meta' && /csrf-token/i.test(attributeOf(each, 'name') ?? ''));
  return meta && (attributeOf(meta, 'content') ?? '');
}

function keptIn(elements: HtmlElement[], names: string[]): Assignment[] {
  return elements.flatMap((element): Assignment[] => {
    const name = attributeOf(element, 'name') ?? '';
    const type = attributeOf(element, 'type')?.toLowerCase() ?? '';
    if (element.tagName !== 'input' || !names.includes(name) || /checkbox|radio/.test(type)) return [];
    return [[{ name, location: 'form' }, type === 'password' ? '' : (attributeOf(element, 'value') ?? '')]];
  });
}

export async function formStateOf(
  { memory, candidateId }: { memory: Map<string, Promise<unknown>>; candidateId: string },
  session: Session,
  { origin, formPage }: Endpoint,
  keptNames: string[],
): Promise<FormState> {
  const state: FormState = { tokens: [], kept: [], headers: {} };
  const tokenless = `tokenless ${session.name} ${origin}${formPage}`;
  // A token may be good for one request only, so a page that has one is fetched each time.
  if (formPage !== undefined && (keptNames.length > 0 || !memory.has(tokenless))) {
    const page = await session.send({ method: 'GET', url: origin + formPage }, { purpose: 'setup', candidateId });
    const elements = elementsOf(page.text);
    for (const [name, value] of Object.entries(hiddenFieldsOf(elements))) {
      if (isCsrfName(name)) state.tokens.push([{ name, location: 'form' }, value]);
    }
    state.kept = keptIn(elements, keptNames);
    const meta = metaTokenOf(elements);
    if (meta !== undefined) state.headers['x-csrf-token'] = meta;
    else if (state.tokens.length === 0) memory.set(tokenless, Promise.resolve());
  }
  const [, cookie, token] = /(?:^|; )(XSRF-TOKEN|csrftoken)=([^;]+)/.exec(session.cookiesFor(origin)) ?? [];
  if (token) state.headers[cookie === 'csrftoken' ? 'x-csrftoken' : 'x-xsrf-token'] = token.replaceAll('%3D', '=');
  return state;
}
