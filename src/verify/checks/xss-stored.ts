import type { Endpoint } from '../../contract/surface.ts';
import { isHtml, type TargetRequest } from '../../target/transport.ts';
import { type Check, inconclusive, type Outcome } from '../attempts/check.ts';
import { isHealthy } from '../attempts/health.ts';
import { type Sighting, sightingsOf } from '../oracles/displays.ts';
import { confirmScript, FILTERED, holdsScript, newScriptMarker, scriptsFor, showsWhole } from '../oracles/scripting.ts';
import { NOT_SHOWN, proposeStored, provedOn, readAfter } from '../oracles/stored.ts';
import { proveFromStore, proveInView, viewShowing } from '../oracles/view-scripting.ts';
import { Injector } from '../probes/injector.ts';
import { isStorable, proposeInputs } from '../requests/inputs.ts';
import { isPlainRead, label } from '../requests/routes.ts';

const MAX_SCRIPTED_PAGES = 3;

/** Undefined when every page shows each spelling escaped. */
async function proveInPages(injector: Injector, pages: Sighting[]): Promise<Outcome | undefined> {
  const { trial, baseline } = injector;
  let unproved: Outcome | undefined;
  for (const script of new Set(pages.flatMap(({ reply, marker }) => scriptsFor(reply, marker, trial)))) {
    const marker = newScriptMarker();
    const written = await injector.send('probe', () => script.spell(marker));
    for (const display of pages) {
      const shown = await readAfter(injector, display, written, String(marker));
      if (!holdsScript(shown, script, marker)) {
        if (written.status < 400 && !showsWhole(shown, script, marker)) unproved ??= injector.nothingVisible(FILTERED);
        continue;
      }
      const deliver = async (text: string, purpose: 'probe' | 'control'): Promise<TargetRequest> =>
        display.requestAfter(await injector.send(purpose, () => text), baseline.session());
      const session = display.session(baseline.session());
      unproved = await confirmScript(trial, script, { session, route: display.page.path, deliver });
      if (unproved.status === 'Confirmed') return provedOn(injector, display.page, 'xss', unproved);
    }
  }
  return unproved;
}

/** The pages whose scripts may fetch one of these routes. */
function pagesCalling(endpoints: Endpoint[], routes: Endpoint[]): Endpoint[] {
  const callers = routes.flatMap(({ sources }) => sources.filter(({ source }) => source === 'JavaScriptBundle'));
  const pages = endpoints.filter((each) => each.page && isPlainRead(each));
  const inline = pages.filter(({ path }) => callers.some(({ id }) => id === `script:${path}`));
  return inline.length > 0 || callers.length === 0 ? inline : pages;
}

/** Undefined when no page's script gets the value, or each writes it as text. */
async function proveInScripts(injector: Injector, data: Sighting[]): Promise<Outcome | undefined> {
  const { trial, baseline } = injector;
  const pages = pagesCalling(
    trial.endpoints,
    data.map(({ page }) => page),
  );
  let unproved =
    pages.length > MAX_SCRIPTED_PAGES
      ? inconclusive('Scripts fetch the value, and not every page was opened.')
      : undefined;
  for (const page of pages.slice(0, MAX_SCRIPTED_PAGES)) {
    const outcome = await proveInView(trial, baseline.session(), page, async (text, purpose) => {
      await injector.send(purpose, () => text);
      return { values: [] };
    });
    if (outcome.status === 'Confirmed') return provedOn(injector, page, 'xss', outcome);
    if (outcome.status === 'Inconclusive') unproved ??= outcome;
  }
  return unproved;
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
  propose: (known) => [
    ...proposeInputs(
      'xss',
      isStorable,
    )(known).filter(({ endpoint, input }) => input && viewShowing(known.views, endpoint, input)),
    ...proposeStored('xss')(known),
  ],
  async prove(trial) {
    const injector = await Injector.of(trial);
    const view =
      isHealthy(injector.baseline.reply) && viewShowing(trial.world.surface.views, trial.endpoint, trial.input);
    const { sightings, isPartial } = await sightingsOf(injector);
    const pages = sightings.filter(({ reply }) => isHtml(reply));
    const inPages = await proveInPages(injector, pages);
    if (inPages?.status === 'Confirmed') return inPages;
    const data = sightings.filter((each) => !pages.includes(each));
    const inScripts = await (view ? proveFromStore(injector, view) : proveInScripts(injector, data));
    const found = [inScripts, inPages].filter((outcome) => outcome !== undefined);
    const outcome = found.find(({ status }) => status !== 'Refuted') ?? found[0];
    if (outcome) return outcome;
    if (pages.length === 0) return inconclusive(NOT_SHOWN);
    const escaped = `The stored value shows escaped at ${pages.map(({ page }) => label(page)).join(', ')}.`;
    return isPartial ? inconclusive(`${escaped} Not every page was read.`) : injector.nothingProved(escaped);
  },
};
