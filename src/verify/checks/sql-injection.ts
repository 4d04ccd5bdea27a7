import type { Check } from '../check.ts';
import { type Condition, isNumeric, proveByConditions } from '../conditions.ts';
import { Injector } from '../injector.ts';
import { proposeInputs } from '../inputs.ts';

/** `IN` is what XPath and script languages lack, so their injections do not pass for SQL. */
const equal = (a: number, b: number): string => `${a} IN (${b})`;
/** Overflows a 64-bit integer when false, in SQLite, PostgreSQL and MySQL alike. */
const overflowing = (a: number, b: number): string =>
  `abs(-9223372036854775807-(CASE WHEN ${a}=${b} THEN 0 ELSE 1 END))>0`;

function placed(name: string, join: (original: string, test: string, and: string) => string): Condition {
  const using = (test: typeof equal, suffix = ''): Condition => ({
    name: name + suffix,
    value: (original, a, b) => join(original, test(a, b), 'AND'),
    inert: (original, a, b) => join(original, test(a, b), 'ANX'),
  });
  return { ...using(equal), fallback: using(overflowing, ', raising an error when false') };
}

const quoted = (quote: string, wildcard = ''): Condition =>
  placed(
    wildcard ? 'inside a LIKE pattern' : `inside ${quote === "'" ? 'single' : 'double'} quotes`,
    // With the wildcard, the last test holds only if the query itself ends the pattern with one: nothing is widened.
    (original, test, and) => `${original}${wildcard}${quote} ${and} ${test} AND ${quote}a${wildcard}${quote}=${quote}a`,
  );
const AFTER_NUMBER = placed('after a number', (original, test, and) => `${original} ${and} ${test}`);

export const sqlInjection: Check = {
  id: 'sql_injection',
  cap: 'sql_injection',
  cwe: 89,
  title: 'SQL injection',
  severity: 'High',
  remediation: 'Pass the value as a bound parameter, never as part of the query text.',
  budget: 30,
  propose: proposeInputs('sql_injection', () => true),
  async prove(trial) {
    const injector = await Injector.of(trial);
    const conditions = [
      ...(isNumeric(injector.original) ? [AFTER_NUMBER, quoted("'")] : [quoted("'"), quoted("'", '%')]),
      ...(trial.suspected ? [quoted('"'), quoted('"', '%')] : []),
    ];
    return proveByConditions(injector, conditions, 'SQL');
  },
};
