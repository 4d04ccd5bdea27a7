// The checks' hits as findings. The last step of each is its own place.
import type { Secret } from '../checks/secrets.ts';
import { checkKinds } from '../models/check-kinds.ts';
import { judgedSecret, reachOfRoutes } from './basis.ts';
import type { Draft } from './findings.ts';
import type { SourceText } from './source-text.ts';

export function checkDrafts(hits: Secret[], text: SourceText): Draft[] {
  return hits.map(
    ({
      kind,
      path,
      span,
      fn,
      api,
      message,
      confidence,
      reasons,
      severity,
      remediation,
      routes = [],
      rest = [],
      beside = [],
    }) => {
      const info = checkKinds[kind];
      const region = text.region(path, span);
      return {
        fn: fn ?? { file: { path, comments: [], functions: [] } },
        span,
        api,
        cap: kind,
        cwe: info.cwe,
        rule: kind,
        title: info.title,
        message,
        remediation: remediation ?? info.remediation,
        severity: severity ?? info.severity,
        confidence,
        confidence_reasons: reasons,
        routes: routes.map((route) => ({ method: route.method, path: route.path, parameter: null, location: null })),
        flow: [
          ...beside.map((sibling) => {
            const at = text.region(sibling.path, sibling.span);
            return { ...at, kind: 'step' as const, message: sibling.message, code: text.line(sibling.path, at.line) };
          }),
          { ...region, kind: 'sink', message: info.title, code: text.line(path, region.line) },
        ],
        isServed: routes.some(({ isTestOnly }) => !isTestOnly),
        reach: {
          ...reachOfRoutes(routes, text),
          ...(kind === 'hardcoded_secret' && { judged: [judgedSecret(path, [span, ...rest], text)] }),
        },
      };
    },
  );
}
