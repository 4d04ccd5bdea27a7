import type { Exchange, Purpose, Verdict } from '../../contract/pentest.ts';
import { REDACTED } from '../../platform/redact.ts';
import { isSecretName, type Secrets } from '../../target/secrets.ts';
import type { Reply } from '../../target/transport.ts';

const KEPT = {
  Confirmed: { exchanges: 24, chars: 1200 },
  Refuted: { exchanges: 4, chars: 240 },
  Inconclusive: { exchanges: 4, chars: 240 },
};
/** Redacted before it is cut, so that no secret is cut in two and missed. */
const REDACTION_MARGIN = 8000;
const SHOWN_HEADER = /^(content-type|location|access-control-allow-.*|content-security-policy|www-authenticate)$/;

export interface Observation {
  purpose: Purpose;
  role: string;
  reply: Reply;
  /** The template of the route that was meant. */
  route?: string;
  /** The text around which the reply is quoted. */
  focus?: string;
  /** The body is itself the secret, so only the names in it are shown. */
  namesOnly?: boolean;
}

/** The two sides of a proof. */
export interface DecidingPair {
  control?: Observation;
  probe?: Observation;
  /** What shows their effect, where that is not the readback after each. */
  effects?: Observation[];
}

function excerpt(text: string, chars: number, secrets: Secrets, focus?: string): string {
  const around = (whole: string, before: number, length: number): string => {
    const start = Math.max(0, (focus ? whole.indexOf(focus) : 0) - before);
    return whole.slice(start, start + length);
  };
  const masked = secrets.redact(around(text, REDACTION_MARGIN, chars + 2 * REDACTION_MARGIN));
  const shown = around(masked, chars / 4, chars).replace(/[\0\p{Cs}]/gu, '');
  return shown.length < masked.length ? `${shown}…` : shown;
}

/** A line without a name may continue the value above it, as those of a key do, whose last may end in `=`. */
function namesIn(text: string): string {
  return text.replace(/.+/g, (line) => {
    if (/^# TYPE [\w:]+ \w+$/.test(line)) return line;
    const [name = ''] = /^[\w+/]+=+["']?\s*$/.test(line) ? [] : (/^[^=:]*[=:]/.exec(line) ?? []);
    return name + REDACTED;
  });
}

function exchangeOf(
  { purpose, role, reply, focus, namesOnly }: Observation,
  chars: number,
  secrets: Secrets,
): Exchange {
  const { method, url, headers = {}, body } = reply.request;
  const sent = Object.entries(headers).map(([name, value]) => {
    const masked = secrets.redact(value);
    const secret = /^(authorization|cookie)$|csrf|xsrf/.test(name) || isSecretName(name);
    return [name, secret && masked === value && purpose !== 'probe' ? REDACTED : masked];
  });
  const received = Object.entries(reply.headers).filter(([name]) => SHOWN_HEADER.test(name));
  const cookies = reply.setCookies.map((line) => line.replace(/=[^;]*/, `=${REDACTED}`)).join('\n');
  const text = namesOnly ? namesIn(reply.text.slice(0, chars)) : reply.text;
  return {
    purpose,
    role,
    request: {
      method,
      url: secrets.redact(url),
      headers: Object.fromEntries(sent),
      body: body === undefined ? null : excerpt(Buffer.from(body).toString(), KEPT.Confirmed.chars, secrets),
    },
    response: {
      status: reply.status,
      headers: Object.fromEntries([
        ...received.map(([name, value]) => [name, secrets.redact(value)]),
        ...(cookies ? [['set-cookie', cookies]] : []),
      ]),
      body: excerpt(text, chars, secrets, focus),
    },
    elapsed_ms: reply.elapsedMs,
  };
}

/** A side that the check did not mark is its last probe, or its last control, or else what it saw just before. */
function completed(observations: Observation[], marked: DecidingPair): DecidingPair {
  const probe = marked.probe ?? observations.findLast(({ purpose }) => purpose === 'probe');
  const others = observations.filter((each) => each !== probe);
  const before = observations.slice(0, probe && observations.indexOf(probe));
  const control =
    marked.control ??
    others.findLast(({ purpose }) => purpose === 'control') ??
    before.findLast(({ purpose }) => purpose !== 'probe');
  const after = (side: Observation | undefined): Observation[] => {
    const next = side && observations[observations.indexOf(side) + 1];
    return next?.purpose === 'readback' ? [next] : [];
  };
  return { control, probe, effects: marked.effects ?? [control, probe].flatMap(after) };
}

/** The first exchange, the deciding pair and the last ones, redacted. A proof keeps more than a refutation. */
export function exchangesOf(
  observations: Observation[],
  marked: DecidingPair,
  verdict: Verdict,
  secrets: Secrets,
): Exchange[] {
  const { exchanges, chars } = KEPT[verdict];
  const { control, probe, effects = [] } = verdict === 'Inconclusive' ? {} : completed(observations, marked);
  return observations.flatMap((observation, index): Exchange[] => {
    const side = observation === probe ? 'probe' : observation === control ? 'control' : undefined;
    const decisive = verdict === 'Confirmed' && side;
    const decided = side !== undefined || effects.includes(observation);
    if (!decided && index > 0 && index <= observations.length - exchanges) return [];
    return [{ ...exchangeOf(observation, chars, secrets), ...(decisive && { decisive }), ...(decided && { decided }) }];
  });
}
