import type { Reply } from '../../target/transport.ts';
import { type Check, inconclusive } from '../attempts/check.ts';
import { sightingsOf } from '../oracles/displays.ts';
import { computing, firstEffect } from '../oracles/effects.ts';
import { NOT_SHOWN, proposeStored, provedOn, readAfter } from '../oracles/stored.ts';
import { Injector } from '../probes/injector.ts';
import { label } from '../requests/routes.ts';
import { ALL_AT_ONCE, ONE_BY_ONE, templateInjection } from './template-injection.ts';

export const templateInjectionStored: Check = {
  ...templateInjection,
  id: 'template_injection_stored',
  title: 'Template injection through a stored value',
  needs: 'state_changing',
  budget: 30,
  propose: proposeStored('template_injection'),
  async prove(trial) {
    const injector = await Injector.of(trial);
    const { sightings } = await sightingsOf(injector);
    if (sightings.length === 0) return inconclusive(NOT_SHOWN);
    const expressions = [ALL_AT_ONCE, ...(trial.suspected ? ONE_BY_ONE : [])];
    for (const display of sightings) {
      const read = (written: Reply, focus: string): Promise<Reply> => readAfter(injector, display, written, focus);
      const outcome = await firstEffect(expressions.map((each) => computing(injector, 'its template', each, read)));
      if (outcome)
        return outcome.status === 'Confirmed'
          ? provedOn(injector, display.page, 'template_injection', outcome)
          : outcome;
    }
    return injector.nothingProved(
      `The stored value shows at ${sightings.map(({ page }) => label(page)).join(', ')}, and none of it is evaluated.`,
    );
  },
};
