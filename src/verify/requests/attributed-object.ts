// A model may say where an object is, but only the app can say whose it is.
import type { Role } from '../../contract/profile.ts';
import type { Endpoint, Input } from '../../contract/surface.ts';
import type { Session } from '../../target/session.ts';
import { isSuccess, jsonOf, type TargetRequest } from '../../target/transport.ts';
import { isDenied } from '../attempts/health.ts';
import type { Trial } from '../attempts/trial.ts';
import { privateFieldsOf } from '../oracles/access.ts';
import { type JsonRecord, plainName, recordsOf } from './json.ts';
import { type Assignment, buildRequest, withValues } from './request.ts';

const OWNER_FIELD = /^(owner|user|author|customer|createdby)(name|email)?$/;

export function namesAsOwner(record: JsonRecord, { name, login }: Session): boolean {
  const names = [name, ...(login?.kind === 'request' ? Object.values(login.json ?? login.form ?? {}) : [])];
  return Object.entries(record).some(([field, value]) => OWNER_FIELD.test(plainName(field)) && names.includes(value));
}

export function suggestedValuesOf({ inputs }: Endpoint, ...changes: Assignment[]): Assignment[] {
  const suggested = inputs.flatMap((input): Assignment[] =>
    input.suggested === undefined ? [] : [[input, input.suggested]],
  );
  return withValues(suggested, ...changes);
}

/** The suggested object, if the reply is one record that names the owner, has private fields, and is closed to visitors. */
export async function attributedObject(
  trial: Trial,
  key: Input,
  owner: Role,
): Promise<{ request: TargetRequest } | undefined> {
  const { target, endpoint } = trial;
  if (key.suggested === undefined) return undefined;
  const session = target.session(owner);
  const request = buildRequest(endpoint, suggestedValuesOf(endpoint));
  const options = { route: endpoint.path };
  const detail = await trial.send(session, 'baseline', request, options);
  const owned = recordsOf(jsonOf(detail)).filter((record) =>
    Object.keys(record).some((field) => OWNER_FIELD.test(plainName(field))),
  );
  const isTheirs = owned.length > 0 && owned.every((record) => namesAsOwner(record, session));
  if (!isSuccess(detail) || !isTheirs || privateFieldsOf(detail).length === 0) return undefined;
  return isDenied(await trial.send(target.visitor(), 'control', request, options)) ? { request } : undefined;
}
