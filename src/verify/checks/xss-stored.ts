import type { TargetRequest } from '../../target/transport.ts';
import { type Check, inconclusive, type Outcome } from '../attempts/check.ts';
import { isHealthy } from '../attempts/health.ts';
import { confirmScript, holdsScript, newScriptMarker, SCRIPTS } from '../oracles/scripting.ts';
import { displayOf, isStorable, proposeStored } from '../oracles/stored.ts';
import { proveFromStore, viewShowing } from '../oracles/view-scripting.ts';
import { Injector } from '../probes/injector.ts';
import { proposeInputs } from '../requests/inputs.ts';
import { label } from '../requests/routes.ts';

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
    const display = await displayOf(injector, 'xss');
    if (!display && view) return proveFromStore(injector, view);
    if (!display) return inconclusive('No page was found that shows the stored value.');
    const { page, request, read } = display;
    const session = injector.baseline.session();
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
    return (
      unproved ?? injector.nothingSeen(`${label(page)} shows the stored value, and no spelling of it as a script.`)
    );
  },
};
