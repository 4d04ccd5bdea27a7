import type { Endpoint } from '../../contract/surface.ts';
import { isReadMethod } from '../../platform/route-names.ts';
import { isHtml, type TargetRequest } from '../../target/transport.ts';
import { type Check, inconclusive, type Outcome } from '../check.ts';
import { Injector } from '../injector.ts';
import { isText, proposeInputs } from '../inputs.ts';
import { newMarker } from '../marker.ts';
import { readersOf, readRequest } from '../readers.ts';
import { isLogin, label } from '../routes.ts';
import { confirmScript, holdsScript, newScriptMarker, SCRIPTS } from '../scripting.ts';

/** The static findings that write into this page something other than its own parameters. */
function storedFlows({ flows }: Endpoint): string[] {
  return flows.filter(({ cap, input }) => cap === 'xss' && input === null).map(({ findingId }) => findingId);
}

function pagesShowing(endpoints: Endpoint[], writer: Endpoint): Endpoint[] {
  return readersOf(endpoints, writer, (reader) => reader.page === true || storedFlows(reader).length > 0);
}

export const xssStored: Check = {
  id: 'xss_stored',
  cap: 'xss',
  cwe: 79,
  title: 'Stored cross-site scripting',
  severity: 'High',
  remediation: 'Escape stored values for the place in the page where they are written.',
  needs: 'state_changing',
  budget: 30,
  propose: (known) =>
    proposeInputs(
      'xss',
      (input) => isText(input) && input.location !== 'path',
    )(known)
      .filter(({ endpoint }) => !isReadMethod(endpoint.method) && !isLogin(endpoint))
      .filter(({ endpoint }) => pagesShowing(known.endpoints, endpoint).length > 0)
      .map((proposal) => {
        const [page] = pagesShowing(known.endpoints, proposal.endpoint);
        const findingIds = page ? storedFlows(page) : [];
        // With several on the page, a proof could not say which of them it showed.
        return { ...proposal, findingIds: findingIds.length === 1 ? findingIds : [] };
      }),
  async prove(trial) {
    const injector = await Injector.of(trial);
    const session = injector.baseline.session();
    const plain = newMarker();
    await injector.send('control', () => plain);
    for (const page of pagesShowing(trial.endpoints, trial.endpoint)) {
      const request = readRequest(page, injector.baseline.sent);
      const read = (focus: string) => trial.send(session, 'readback', request, { route: page.path, focus });
      const shown = await read(plain);
      if (!isHtml(shown) || !shown.text.includes(plain)) continue;
      const deliver = async (text: string, purpose: 'probe' | 'control'): Promise<TargetRequest> => {
        await injector.send(purpose, () => text);
        return request;
      };
      let unproved: Outcome | undefined;
      for (const script of SCRIPTS) {
        const marker = newScriptMarker();
        await deliver(script.spell(marker), 'probe');
        if (!holdsScript(await read(String(marker)), script, marker)) continue;
        unproved = await confirmScript(trial, script, { session, route: page.path, deliver });
        if (unproved.status === 'Confirmed')
          return { ...unproved, reason: `Shown by ${label(page)}. ${unproved.reason}` };
      }
      return unproved ?? injector.nothingSeen(`${label(page)} shows the stored value as text.`);
    }
    return inconclusive('No page was found that shows the stored value.');
  },
};
