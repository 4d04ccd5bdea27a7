// A bounded walk over the app's pages, adding their links, forms and scripts to the known endpoints.

import type { Flow } from '../contract/surface.ts';
import { namesLogFile } from '../platform/route-names.ts';
import { DestructiveControls } from './destructive-controls.ts';
import { type EndpointSet, picksCode, withOpenIds } from './endpoint-set.ts';
import { partsOf, queryInputs } from './page.ts';
import { domInputsOf, isStaticFile, scriptEndpoints } from './scripts.ts';

export const MAX_PAGES = 150;
const MAX_SCRIPTS = 40;
const LISTING_TITLE = /<title>\s*(index of|listing directory|directory listing)/i;
const MAX_LOGS_PER_FOLDER = 2;

export interface Fetched {
  /** Where redirects ended. */
  url: string;
  status: number;
  html: boolean;
  text: string;
}

/** A GET through the gate; undefined when it was refused or failed. */
export type Fetch = (url: URL, headers?: Record<string, string>) => Promise<Fetched | undefined>;

export interface CrawlOptions {
  endpoints: EndpointSet;
  origins: string[];
  /** Static findings of cross-site scripting that start in the browser, by the file that holds them. */
  browserFindings: { id: string; path: string }[];
}

export class Crawl {
  /** Whether pages were left unvisited. */
  cutShort = false;
  readonly controls = new DestructiveControls();
  readonly #options: CrawlOptions;
  readonly #visited = new Set<string>();
  /** For each script that was read, the parts of the address that it reads. */
  readonly #scripts = new Map<string, string[]>();
  #pages = 0;

  constructor(options: CrawlOptions) {
    this.#options = options;
  }

  /** May be called once for each role: the first address is read again, and other pages only if none could before. */
  async walk(starts: URL[], fetch: Fetch): Promise<void> {
    const waiting = [...starts];
    const tried = new Set<string>();
    for (const url of waiting) {
      const shape = this.#shapeOf(url);
      if (tried.has(shape) || (this.#visited.has(shape) && url !== starts[0])) continue;
      tried.add(shape);
      if (this.#pages++ >= MAX_PAGES) {
        this.cutShort = true;
        return;
      }
      const fetched = await fetch(url);
      if (!fetched || fetched.status === 401 || fetched.status === 403) continue;
      this.#visited.add(shape);
      if (fetched.status < 300 && fetched.html) waiting.push(...(await this.#read(fetched, fetch)));
    }
  }

  hasVisited(url: URL): boolean {
    return this.#visited.has(this.#shapeOf(url));
  }

  /** Pages that differ only in their values are one page. */
  #shapeOf(url: URL): string {
    const template = this.#options.endpoints.templateFor({ origin: url.origin, method: 'GET', path: url.pathname });
    const isInstance = template && !picksCode(template, { path: url.pathname, sources: [] });
    return `${url.origin}${isInstance ? template.path : withOpenIds(url.pathname)}?${[...url.searchParams.keys()].sort()}`;
  }

  async #read(fetched: Fetched, fetch: Fetch): Promise<URL[]> {
    const { endpoints, origins, browserFindings } = this.#options;
    const page = new URL(fetched.url);
    const ours = ({ origin }: { origin: string }): boolean => origins.includes(origin);
    const { links, deletingLinks, forms, scriptUrls, inlineScripts } = partsOf(fetched.text, page);
    const domInputs = inlineScripts.flatMap((script) => this.#readScript(script, page));
    const flows: Flow[] = [];
    for (const url of scriptUrls.filter(ours)) {
      if (!this.#scripts.has(url.href) && this.#scripts.size < MAX_SCRIPTS) {
        const script = await fetch(url);
        this.#scripts.set(url.href, script && !script.html ? this.#readScript(script.text, url) : []);
      }
      const read = this.#scripts.get(url.href) ?? [];
      const findings = browserFindings.filter(({ path }) => `/${path}`.endsWith(url.pathname));
      domInputs.push(...read);
      // With two findings in one script, a proof could not say which of them it showed.
      if (findings.length === 1)
        flows.push(
          ...findings.flatMap(({ id }) =>
            read.map((input) => ({ findingId: id, cap: 'xss', input, location: 'query' as const })),
          ),
        );
    }
    const seen = (url: URL) => ({
      origin: url.origin,
      method: 'GET',
      path: url.pathname,
      inputs: queryInputs(url),
      sources: [{ source: 'Crawl' as const, id: `link:${url.pathname}` }],
    });
    const linked = (url: URL, destroys = false): void =>
      this.controls.note(endpoints.addSeen(seen(url)), { destroys, fields: queryInputs(url) });
    endpoints.addSeen({ ...seen(page), page: true, domInputs, flows });
    linked(page);
    for (const url of deletingLinks.filter(ours)) linked(url, true);
    for (const form of forms.filter(ours))
      for (const control of form.controls) this.controls.note(endpoints.addSeen(form), control);
    const pages = links.filter((url) => ours(url) && !isStaticFile(url.pathname));
    if (LISTING_TITLE.test(fetched.text.slice(0, 5000))) {
      // The files of a listed folder are no pages, and none is downloaded just to look.
      const logs = pages.filter(({ pathname }) => namesLogFile(pathname)).slice(0, MAX_LOGS_PER_FOLDER);
      for (const url of logs) endpoints.addSeen(seen(url));
      return pages.filter(({ pathname, search }) => pathname.endsWith('/') && search === '');
    }
    for (const url of pages) linked(url);
    return pages;
  }

  #readScript(script: string, url: URL): string[] {
    for (const draft of scriptEndpoints(script, url)) this.#options.endpoints.addSeen(draft);
    return domInputsOf(script);
  }
}
