import type { Check } from '../attempts/check.ts';
import { type Condition, isNumeric, proveByConditions } from '../oracles/conditions.ts';
import { Injector } from '../probes/injector.ts';
import { proposeInputs } from '../requests/inputs.ts';
import { isLogin, isRead, named } from '../requests/routes.ts';

function operators(numeric: boolean, asLists = false): Condition {
  // Both forms match at most what the plain value matches.
  const using = (prefix: string) => (original: string, a: number, b: number) => {
    const value = numeric ? Number(original) : original;
    const excluded = a === b ? `x${a}` : value;
    // Some embedded stores have no `$eq`.
    return asLists
      ? { [`${prefix}in`]: [value], [`${prefix}nin`]: [excluded] }
      : { [`${prefix}eq`]: value, [`${prefix}ne`]: excluded };
  };
  return { name: 'query operators', value: using('$'), inert: using('x') };
}

function script(quote: string): Condition {
  const using = (and: string) => (original: string, a: number, b: number) =>
    `${original}${quote}${and}${a}===${b}${quote && `&&${quote}a${quote}===${quote}a`}`;
  return { name: 'inside a $where script', value: using('&&'), inert: using('@@') };
}

export const nosqlInjection: Check = {
  id: 'nosql_injection',
  cap: 'nosql_injection',
  cwe: 943,
  title: 'NoSQL injection',
  severity: 'High',
  remediation:
    'Check that the value is a string or number before it enters a query, and never build $where from input.',
  budget: 26,
  propose: proposeInputs(
    'nosql_injection',
    (_, endpoint) => isRead(endpoint) || isLogin(endpoint) || named(endpoint, /search|find|query|lookup/),
  ),
  async prove(trial) {
    const injector = await Injector.of(trial);
    const { location, name } = trial.input;
    const numeric = injector.baseline.sent.some(([input, value]) => input.name === name && typeof value === 'number');
    const takesObjects = ['query', 'body', 'form'].includes(location);
    const spellings = takesObjects ? [false, ...(trial.suspected ? [true] : [])] : [];
    const conditions = [
      ...spellings.map((asLists) => operators(numeric && location === 'body', asLists)),
      script(isNumeric(injector.original) ? '' : "'"),
      ...(trial.suspected ? [script('"'), ...(isNumeric(injector.original) ? [script("'")] : [])] : []),
    ];
    return proveByConditions(injector, conditions, 'NoSQL');
  },
};
