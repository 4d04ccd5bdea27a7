import type { Check } from '../attempts/check.ts';
import { computing, type Expression, firstEffect } from '../oracles/effects.ts';
import { Injector } from '../probes/injector.ts';
import { isText, proposeInputs } from '../requests/inputs.ts';
import { isAmbient } from '../requests/values.ts';

const SYNTAXES: Expression[] = [
  (_, a, b) => `{{${a}*${b}}}`,
  (_, a, b) => `<%=${a}*${b}%>`,
  (_, a, b) => `\${${a}*${b}}`,
  (_, a, b) => `#{${a}*${b}}`,
];
export const ALL_AT_ONCE: Expression = (original, a, b) =>
  `a ${SYNTAXES.map((syntax) => syntax(original, a, b)).join(' ')}`;
/** For engines that fail on another's syntax, and those with a syntax of their own. */
export const ONE_BY_ONE: Expression[] = [
  ...SYNTAXES,
  (_, a, b) => `[[\${${a}*${b}}]]`,
  (_, a, b) => `#set($x=${a}*${b})$x`,
  (_, a, b) => `{{printf "%d" 0x${(a * b).toString(16)}}}`,
];

export const templateInjection: Check = {
  id: 'template_injection',
  cap: 'template_injection',
  cwe: 1336,
  title: 'Template injection',
  severity: 'Critical',
  remediation: 'Keep the template fixed, and pass the value to it as data.',
  needs: 'exploit',
  budget: 18,
  propose: proposeInputs('template_injection', (input) => isText(input) && !isAmbient(input)),
  async prove(trial) {
    const injector = await Injector.of(trial);
    const expressions = [ALL_AT_ONCE, ...(trial.suspected ? ONE_BY_ONE : [])];
    const outcome = await firstEffect(
      expressions.map((expression) => computing(injector, 'a template engine', expression)),
    );
    return outcome ?? injector.nothingProved('No template expression was evaluated.');
  },
};
