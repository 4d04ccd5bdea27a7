// What the checks of stored input share: a value goes in at one route and has its effect on another's page.
import type { Endpoint } from '../../contract/surface.ts';
import type { Reply } from '../../target/transport.ts';
import type { Known, Outcome, Proposal } from '../attempts/check.ts';
import type { Injector } from '../probes/injector.ts';
import { findingsAt, isStorable, proposeInputs } from '../requests/inputs.ts';
import { changesState, isLogin, label } from '../requests/routes.ts';
import { type Display, mayShowValues } from './displays.ts';
import { readersOf } from './readers.ts';

export const NOT_SHOWN = 'No page was found that shows the stored value.';

/** The page's static finding that no parameter of its own feeds. Of several, a proof could not say which it showed. */
export function storedFinding({ flows }: Endpoint, kind: string): string[] {
  const ids = new Set(
    flows.filter(({ cap, location }) => cap === kind && location === null).map(({ findingId }) => findingId),
  );
  return ids.size === 1 ? [...ids] : [];
}

export function proposeStored(cap: string): (known: Known) => Proposal[] {
  return (known) => {
    const hasPages = known.endpoints.some((each) => each.page || storedFinding(each, cap).length > 0);
    return (hasPages ? proposeInputs(cap, isStorable)(known) : [])
      .filter(({ endpoint }) => changesState(endpoint) && !isLogin(endpoint))
      .map((proposal) => {
        const [page] = readersOf(known.endpoints, proposal.endpoint, mayShowValues);
        return { ...proposal, findingIds: page ? storedFinding(page, cap) : [] };
      });
  };
}

export async function readAfter(
  { trial, baseline }: Injector,
  display: Display,
  written: Reply,
  focus: string,
): Promise<Reply> {
  const writer = baseline.session();
  const request = await display.requestAfter(written, writer);
  return trial.send(display.session(writer), 'readback', request, { route: display.page.path, focus });
}

/** A proof verifies the findings of the page that showed it, whichever page was expected to. */
export function provedOn({ trial }: Injector, page: Endpoint, cap: string, proof: Outcome): Outcome {
  const findingIds = [...new Set([...findingsAt(trial.endpoint, trial.input, cap), ...storedFinding(page, cap)])];
  return { ...proof, reason: `Shown by ${label(page)}. ${proof.reason}`, findingIds };
}
