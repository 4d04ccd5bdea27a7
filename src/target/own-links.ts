// The addresses that the app or its profile gives. Where a route's effect is unknown, safe mode sends no others.
import type { Profile } from '../contract/profile.ts';
import { attributeOf, elementsOf } from '../platform/html.ts';
import { isHtml, isSuccess, type Reply, redirectOf } from './transport.ts';

function keyOf({ origin, pathname, searchParams }: URL): string {
  return `${origin}${pathname}?${searchParams}`;
}

export class OwnLinks {
  readonly #links = new Set<string>();
  readonly #files = new Set<string>();

  constructor({ target_base_url, targets, roles, openapi }: Profile) {
    const ofRoles = roles.flatMap(({ check, owns }) => [...(check ? [check] : []), ...owns.map(({ url }) => url)]);
    for (const address of [target_base_url, ...targets, ...ofRoles, ...openapi]) this.#add(address, target_base_url);
  }

  has(url: URL): boolean {
    return this.#links.has(keyOf(url));
  }

  /** The server dated its reply and offered ranges of it, as it does for a file. */
  isFile({ origin, pathname }: URL): boolean {
    return this.#files.has(origin + pathname);
  }

  addRedirect(reply: Reply): void {
    const next = redirectOf(reply);
    if (next) this.#links.add(keyOf(next));
  }

  addPage(reply: Reply): void {
    if (!isSuccess(reply)) return;
    const { origin, pathname, href: page } = new URL(reply.request.url);
    const isDated = reply.headers['last-modified'] !== undefined;
    if (isDated && (reply.headers['accept-ranges'] || /\.html?$/.test(pathname))) this.#files.add(origin + pathname);
    const elements = isHtml(reply) ? elementsOf(reply.text) : [];
    const [given = ''] = elements.flatMap((each) => (each.tagName === 'base' && attributeOf(each, 'href')) || []);
    const base = URL.canParse(given, page) ? new URL(given, page).href : page;
    for (const element of elements.filter(({ tagName }) => /^(a|iframe|script)$/.test(tagName))) {
      const address = attributeOf(element, 'href') ?? attributeOf(element, 'src');
      if (address !== undefined) this.#add(address, base);
    }
  }

  #add(address: string, base: string): void {
    if (URL.canParse(address, base)) this.#links.add(keyOf(new URL(address, base)));
  }
}
