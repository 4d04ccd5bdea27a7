import { isHtml } from '../../target/transport.ts';
import type { Check, Outcome } from '../attempts/check.ts';
import { confirmScript, holdsScript, newScriptMarker, SCRIPTS } from '../oracles/scripting.ts';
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
    for (const script of SCRIPTS) {
      const marker = newScriptMarker();
      const reply = await injector.send('probe', () => script.spell(marker), { focus: String(marker) });
      // A filter may turn away one spelling, but a page that shows none of the text will not show another.
      if (reply.status < 400 && !(isHtml(reply) && reply.text.includes(String(marker))) && !trial.suspected) break;
      if (!isHtml(reply) && !isHtml(injector.baseline.reply)) break;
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
    return unproved ?? injector.nothingSeen('The value is not written into a page as markup.');
  },
};
