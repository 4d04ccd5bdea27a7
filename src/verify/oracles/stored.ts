// What the checks of stored input share: a value goes in at one route and has its effect on another's page.
import type { Endpoint, Input } from '../../contract/surface.ts';
import { isReadMethod } from '../../platform/route-names.ts';
import { isHtml, type Reply, type TargetRequest } from '../../target/transport.ts';
import type { Known, Proposal } from '../attempts/check.ts';
import type { Injector } from '../probes/injector.ts';
import { newMarker } from '../probes/marker.ts';
import { isText, proposeInputs } from '../requests/inputs.ts';
import { isLogin } from '../requests/routes.ts';
import { isAmbient } from '../requests/values.ts';
import { readersOf, readRequest } from './readers.ts';

/** The static findings of one kind that this page feeds with something other than its own parameters. */
function storedFlows({ flows }: Endpoint, kind: string): string[] {
  return flows.filter(({ cap, input }) => cap === kind && input === null).map(({ findingId }) => findingId);
}

function pagesShowing(endpoints: Endpoint[], writer: Endpoint, cap: string): Endpoint[] {
  return readersOf(endpoints, writer, (reader) => reader.page === true || storedFlows(reader, cap).length > 0);
}

export function isStorable(input: Input): boolean {
  return isText(input) && input.location !== 'path' && !isAmbient(input);
}

export function proposeStored(cap: string): (known: Known) => Proposal[] {
  return (known) =>
    proposeInputs(
      cap,
      isStorable,
    )(known).flatMap((proposal) => {
      const { endpoint } = proposal;
      const [page] =
        isReadMethod(endpoint.method) || isLogin(endpoint) ? [] : pagesShowing(known.endpoints, endpoint, cap);
      if (!page) return [];
      const findingIds = storedFlows(page, cap);
      // With several on the page, a proof could not say which of them it showed.
      return { ...proposal, findingIds: findingIds.length === 1 ? findingIds : [] };
    });
}

export interface Display {
  page: Endpoint;
  request: TargetRequest;
  read(focus: string): Promise<Reply>;
}

/** The first page that shows a plain value once it is stored. Afterwards a plain one replaces the last probe. */
export async function displayOf(injector: Injector, cap: string): Promise<Display | undefined> {
  const { trial, baseline } = injector;
  const pages = pagesShowing(trial.endpoints, trial.endpoint, cap);
  const plain = newMarker();
  if (pages.length > 0) await injector.send('control', () => plain);
  for (const page of pages) {
    const request = readRequest(page, baseline.sent);
    const read = (focus: string): Promise<Reply> =>
      trial.send(baseline.session(), 'readback', request, { route: page.path, focus });
    const shown = await read(plain);
    if (!isHtml(shown) || !shown.text.includes(plain)) continue;
    trial.afterwards(() => injector.send('setup', newMarker));
    return { page, request, read };
  }
  return undefined;
}
