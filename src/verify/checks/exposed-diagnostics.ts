import { namesLogFile } from '../../platform/route-names.ts';
import { type Check, inconclusive } from '../attempts/check.ts';
import { proposePaths, proveServed } from '../oracles/well-known.ts';
import { isPlainRead, named } from '../requests/routes.ts';

/** Prometheus's text format. */
const METRICS = /^# TYPE [\w:]+ (counter|gauge|histogram|summary)$/m;
/** A line of the common log format, or one with a time and a level. */
const LOG =
  /^\S+ \S+ \S+ \[\d\d\/\w{3}\/\d{4}:[^\]]+\] "[A-Z]+ |^\W?\d{4}-\d\d-\d\d[T ]\d\d:\d\d.{0,60}\b(DEBUG|INFO|WARN|WARNING|ERROR)\b/m;

export const exposedDiagnostics: Check = {
  id: 'exposed_diagnostics',
  cap: 'exposed_file',
  cwe: 497,
  title: 'Metrics or logs served to anyone',
  severity: 'Medium',
  remediation: 'Require a login for them, or serve them on a port that only your monitoring reaches.',
  budget: 4,
  propose: (known) => [
    ...proposePaths(known, ['/metrics']),
    ...known.endpoints
      .filter((each) => isPlainRead(each) && each.path !== '/metrics')
      .filter((each) => named(each, /\b(metrics|prometheus)$/) || namesLogFile(each.path))
      .map((endpoint) => ({ endpoint })),
  ],
  async prove(trial) {
    if (!namesLogFile(trial.endpoint.path)) return proveServed(trial, METRICS, "the app's metrics");
    const outcome = await proveServed(trial, LOG, 'a log', { partly: true });
    const isGone = outcome.status === 'Refuted' && trial.observations.at(-1)?.reply.status === 404;
    return isGone ? inconclusive('The file is gone, but logs are rotated: a newer one may be served.') : outcome;
  },
};
