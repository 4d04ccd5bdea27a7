import { isHtml } from '../../target/transport.ts';
import type { Check, Outcome } from '../attempts/check.ts';
import {
  confirmScript,
  FILTERED,
  holdsScript,
  newScriptMarker,
  SCRIPTS,
  scriptsFor,
  showsWhole,
} from '../oracles/scripting.ts';
import { Injector } from '../probes/injector.ts';
import { proposeInputs } from '../requests/inputs.ts';
import { isAmbient } from '../requests/values.ts';

export const xssReflected: Check = {
  id: 'xss_reflected',
  cap: 'xss',
  cwe: 79,
  title: 'Reflected cross-site scripting',
  severity: 'Medium',
  remediation: 'Escape the value for the place in the page where it is written.',
  budget: 14,
  // No other site can set a victim's headers or cookies.
  propose: proposeInputs('xss', (input) => !isAmbient(input) && (input.type ?? 'string') === 'string'),
  async prove(trial) {
    const injector = await Injector.of(trial);
    if (!trial.suspected && (await injector.alwaysAnswersJson()))
      return injector.nothingSeen('The route answers in JSON, to an odd value too.');
    let unproved: Outcome | undefined;
    let scripts = SCRIPTS;
    const seen = { whole: false, filtered: false };
    for (let index = 0, script = scripts[0]; script; script = scripts[++index]) {
      const marker = newScriptMarker();
      const spelled = script.spell(marker);
      const reply = await injector.send('probe', () => spelled, { focus: String(marker) });
      const isShown = isHtml(reply) && reply.text.includes(String(marker));
      if (index === 0) scripts = scriptsFor(reply, String(marker), trial);
      // A filter may turn away one spelling, but a page that shows none of the text will not show another.
      if (reply.status < 400 && !isShown && !trial.suspected) break;
      if (!isHtml(reply) && !isHtml(injector.baseline.reply)) break;
      if (isShown) seen[showsWhole(reply, script, marker) ? 'whole' : 'filtered'] = true;
      if (!holdsScript(reply, script, marker)) continue;
      const session = injector.baseline.session();
      unproved = await confirmScript(trial, script, {
        session,
        route: trial.endpoint.path,
        deliver: (text) =>
          trial.prepare(
            session,
            injector.baseline.endpoint,
            injector.valuesWith(() => text),
          ),
      });
      if (unproved.status === 'Confirmed') break;
    }
    if (unproved) return unproved;
    if (seen.filtered) return injector.nothingVisible(FILTERED);
    return seen.whole
      ? injector.nothingSeen('The page shows the value escaped.')
      : injector.nothingProved('The value is not written into a page.');
  },
};
