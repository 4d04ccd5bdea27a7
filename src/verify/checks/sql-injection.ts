import { asInconclusive, type Check, inconclusive } from '../attempts/check.ts';
import { type Condition, isNumeric, proveByConditions } from '../oracles/conditions.ts';
import { type Delay, proveByDelay } from '../oracles/delays.ts';
import { Injector } from '../probes/injector.ts';
import { proposeInputs } from '../requests/inputs.ts';

/** `IN` is what XPath and script languages lack, so their injections do not pass for SQL. */
const equal = (a: number, b: number): string => `${a} IN (${b})`;
/** Overflows a 64-bit integer when false, in SQLite, PostgreSQL and MySQL alike. */
const overflowing = (a: number, b: number): string =>
  `abs(-9223372036854775807-(CASE WHEN ${a}=${b} THEN 0 ELSE 1 END))>0`;

/** SQLite cannot sleep, so it counts. About this many steps take a second. */
const SQLITE_STEPS_PER_SECOND = 10_000_000;
/** Each is true, and a subquery that the database runs once and not for each row. */
const PAUSES: Record<string, (seconds: number) => string> = {
  PostgreSQL: (seconds) => `(SELECT 1 FROM pg_sleep(${seconds}))=1`,
  MySQL: (seconds) => `(SELECT 1 FROM (SELECT SLEEP(${seconds})) t)=1`,
  SQLite: (seconds) =>
    `(WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM t WHERE n<${seconds * SQLITE_STEPS_PER_SECOND}) SELECT count(*) FROM t)>0`,
};

const ONLY_A_PAUSE_TELLS =
  'The value no longer has a visible effect, but hiding errors would do that too. Only a pause can tell: run its bundle with ASSAYER_EXPLOIT_MODE=1.';

/** Where in a query the value may stand, and how a test is joined to it there. */
interface Place {
  name: string;
  join(original: string, test: string, and: string): string;
}

function quoted(quote: string, wildcard = ''): Place {
  return {
    name: wildcard ? 'inside a LIKE pattern' : `inside ${quote === "'" ? 'single' : 'double'} quotes`,
    // With the wildcard, the last test holds only if the query itself ends the pattern with one: nothing is widened.
    join: (original, test, and) =>
      `${original}${wildcard}${quote} ${and} ${test} AND ${quote}a${wildcard}${quote}=${quote}a`,
  };
}
const AFTER_NUMBER: Place = { name: 'after a number', join: (original, test, and) => `${original} ${and} ${test}` };

function conditionAt({ name, join }: Place): Condition {
  const using = (test: typeof equal, suffix = ''): Condition => ({
    name: name + suffix,
    value: (original, a, b) => join(original, test(a, b), 'AND'),
    inert: (original, a, b) => join(original, test(a, b), 'ANX'),
  });
  return { ...using(equal), fallback: using(overflowing, ', raising an error when false') };
}

function delaysAt({ name, join }: Place): Delay[] {
  return Object.entries(PAUSES).map(([database, pause]) => ({
    name: `${database}, ${name}`,
    value: (original, seconds) => join(original, pause(seconds), 'AND'),
  }));
}

/** PostgreSQL takes no condition for a text, as in an INSERT. Where `||` means OR, its function does not exist. */
const JOINED_PAUSE: Delay = {
  name: 'PostgreSQL, joined to a text',
  value: (original, seconds) => `${original}'||(SELECT '' FROM pg_sleep(${seconds}))||'`,
};

export const sqlInjection: Check = {
  id: 'sql_injection',
  cap: 'sql_injection',
  cwe: 89,
  title: 'SQL injection',
  severity: 'High',
  remediation: 'Pass the value as a bound parameter, never as part of the query text.',
  budget: 40,
  propose: proposeInputs('sql_injection', () => true),
  async prove(trial) {
    const injector = await Injector.of(trial);
    const places = [
      ...(isNumeric(injector.original) ? [AFTER_NUMBER, quoted("'")] : [quoted("'"), quoted("'", '%')]),
      ...(trial.suspected ? [quoted('"'), quoted('"', '%')] : []),
    ];
    const outcome = await proveByConditions(injector, places.map(conditionAt), 'SQL').catch(asInconclusive);
    // A proof by delay must be tried again before a refutation stands.
    const open = outcome.status === 'Inconclusive' || (outcome.status === 'Refuted' && trial.hypothesis.needsExploit);
    if (!open || !(trial.suspected || trial.hypothesis.needsExploit)) return outcome;
    const paused = await proveByDelay(injector, [...places.flatMap(delaysAt), JOINED_PAUSE]);
    if (paused) return paused;
    const { world, target } = trial;
    if (!world.reproving || outcome.status === 'Refuted' || !(await injector.isBlind())) return outcome;
    return target.gate.policy.mode.exploit
      ? injector.nothingSeen('No injected condition shows in the reply, and no injected pause in its time.')
      : inconclusive(ONLY_A_PAUSE_TELLS);
  },
};
