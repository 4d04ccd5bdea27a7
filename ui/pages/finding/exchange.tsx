import type { ReactNode } from 'react';
import type { Exchange } from '../../../src/contract/pentest.ts';
import { Badge } from '../../components/badges.tsx';
import { duration, labelOf } from '../../lib/words.ts';

function headerLines(headers: Record<string, string>): string {
  return Object.entries(headers)
    .map(([name, value]) => `${name}: ${value}`)
    .join('\n');
}

/** Decoded for reading; the address as sent is under "Headers". */
function readable(address: string): string {
  const path = address.replace(/^https?:\/\/[^/]+/, '');
  try {
    return decodeURIComponent(path.replace(/\?.*/, (query) => query.replaceAll('+', ' ')));
  } catch {
    return path;
  }
}

export function ExchangeView({
  exchange: { purpose, role, request, response, elapsed_ms },
}: {
  exchange: Exchange;
}): ReactNode {
  return (
    <div className="exchange">
      <div className="exchange-head row spread">
        <span className="row">
          <Badge tone={purpose === 'probe' ? 'proved' : undefined}>{labelOf(purpose)}</Badge>
          <small>as {role}</small>
        </span>
        <small>
          {response.status} in {duration(elapsed_ms)}
        </small>
      </div>
      <pre tabIndex={0}>
        <b>
          {request.method} {readable(request.url)}
        </b>
        {request.body && `\n\n${request.body}`}
      </pre>
      <pre tabIndex={0}>
        {response.headers.location && `Location: ${response.headers.location}\n`}
        {response.body || <span className="muted">The reply has no body.</span>}
      </pre>
      <details>
        <summary>Headers</summary>
        <pre
          tabIndex={0}
        >{`${request.method} ${request.url}\n${headerLines(request.headers)}\n\n${response.status}\n${headerLines(response.headers)}`}</pre>
      </details>
    </div>
  );
}
