import { type Check, inconclusive } from '../attempts/check.ts';
import { computing, firstEffect } from '../oracles/effects.ts';
import { displayOf, proposeStored } from '../oracles/stored.ts';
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
    const display = await displayOf(injector, 'template_injection');
    if (!display) return inconclusive('No page was found that shows the stored value.');
    const engine = `the template of ${label(display.page)}`;
    const expressions = [ALL_AT_ONCE, ...(trial.suspected ? ONE_BY_ONE : [])];
    const outcome = await firstEffect(expressions.map((each) => computing(injector, engine, each, display.read)));
    return outcome ?? injector.nothingSeen(`${label(display.page)} shows the stored value, and evaluates none of it.`);
  },
};
