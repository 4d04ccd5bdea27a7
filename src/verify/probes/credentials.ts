// What a session sends to prove who it is.
import type { Session } from '../../target/session.ts';
import type { JsonRecord } from '../requests/json.ts';

const JWT = /eyJ[\w-]+\.[\w-]+\.[\w-]+/;

function decode(part: string | undefined): JsonRecord | undefined {
  try {
    return JSON.parse(Buffer.from(part ?? '', 'base64url').toString()) as JsonRecord;
  } catch {
    return undefined;
  }
}

export function credentialsOf(session: Session, origin: string): Record<string, string> {
  const cookie = [session.headers.cookie, session.cookiesFor(origin)].filter(Boolean).join('; ');
  return { ...session.headers, ...(cookie ? { cookie } : {}) };
}

export function tokenOf(
  session: Session,
  origin: string,
): { text: string; header: JsonRecord; claims: JsonRecord } | undefined {
  const [text] = JWT.exec(Object.values(credentialsOf(session, origin)).join(' ')) ?? [];
  const [header, claims] = (text ?? '').split('.').map(decode);
  return text && header && claims ? { text, header, claims } : undefined;
}
