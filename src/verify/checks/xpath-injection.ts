import type { Check } from '../attempts/check.ts';
import { type Condition, isNumeric, proveByConditions } from '../oracles/conditions.ts';
import { Injector } from '../probes/injector.ts';
import { proposeInputs } from '../requests/inputs.ts';
import { isRead } from '../requests/routes.ts';

/** `normalize-space` is XPath's alone, so an SQL injection does not pass for this one. */
function quoted(quote: string): Condition {
  const using = (and: string) => (original: string, a: number, b: number) =>
    `${original}${quote} ${and} normalize-space(${a})=${b}${quote && ` and ${quote}a${quote}=${quote}a`}`;
  return { name: quote ? 'inside quotes' : 'after a number', value: using('and'), inert: using('anx') };
}

export const xpathInjection: Check = {
  id: 'xpath_injection',
  cap: 'xpath_injection',
  cwe: 643,
  title: 'XPath injection',
  severity: 'High',
  remediation: 'Pass the value as an XPath variable, or select the nodes first and compare in code.',
  budget: 22,
  propose: proposeInputs('xpath_injection', (_, endpoint) => isRead(endpoint)),
  async prove(trial) {
    const injector = await Injector.of(trial);
    const quotes = ["'", ...(trial.suspected ? ['"', ...(isNumeric(injector.original) ? [''] : [])] : [])];
    return proveByConditions(injector, quotes.map(quoted), 'XPath');
  },
};
