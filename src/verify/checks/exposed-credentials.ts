import { namesLogFile } from '../../platform/route-names.ts';
import { isSuccess, jsonOf, type Reply } from '../../target/transport.ts';
import { type Check, type Outcome, refuted } from '../attempts/check.ts';
import { elsewhere, workingRequest } from '../oracles/access.ts';
import { firstEffect } from '../oracles/effects.ts';
import { Injector } from '../probes/injector.ts';
import { plainName, scalarsOf } from '../requests/json.ts';
import { isPlainRead, named } from '../requests/routes.ts';

const CREDENTIAL_FIELD = /^(\w*password|passwd|password(hash|digest)|(client|jwt|session)secret|secretkey|privatekey)$/;
/** Masks, and the labels of a translation file. */
const NO_CREDENTIAL = /^[*•x#]+$|\s|redacted|hidden|filtered|^password$|^string$/i;

/** Parameters by which a client picks the fields of a reply. */
const FIELD_LIST = /^(fields|select|attributes|columns|only)$/;
/** One at a time, since an app may refuse a list that holds an unknown one. */
const ASKED_FIELDS = ['password', 'passwordHash', 'password_hash'];

function credentialsIn(reply: Reply): number {
  const values = isSuccess(reply) ? scalarsOf(jsonOf(reply), CREDENTIAL_FIELD) : [];
  return values.filter((value) => typeof value === 'string' && value.length >= 4 && !NO_CREDENTIAL.test(value)).length;
}

async function askingForThem(injector: Injector): Promise<Outcome> {
  const outcome = await firstEffect(
    ASKED_FIELDS.map((field) => ({
      proof: `Asked for the field "${field}", the reply holds a password or its hash.`,
      run: async (purpose) =>
        credentialsIn(await injector.send(purpose, () => (purpose === 'probe' ? field : 'id'), { focus: field })) > 0,
    })),
  );
  return outcome ?? injector.nothingSeen('The reply holds no password, even when asked for one.');
}

export const exposedCredentials: Check = {
  id: 'exposed_credentials',
  cap: 'sensitive_data_exposure',
  cwe: 200,
  title: 'Passwords or keys in a reply',
  severity: 'High',
  remediation: 'Remove the route, or return a fixed list of fields that holds no password, hash or key.',
  budget: 10,
  propose: ({ endpoints }) =>
    endpoints
      .filter(
        (each) => isPlainRead(each) && !each.page && !named(each, /openapi|swagger|docs|i18n|locales?|translations?/),
      )
      .filter(({ path }) => !namesLogFile(path))
      .flatMap((endpoint) => [
        { endpoint },
        ...endpoint.inputs
          .filter(({ name, location }) => location === 'query' && FIELD_LIST.test(plainName(name)))
          .map((input) => ({ endpoint, input })),
      ]),
  async prove(trial) {
    if (trial.hypothesis.input) return askingForThem(await Injector.of(trial));
    const { request, session, reply } = await workingRequest(trial);
    const none = refuted('The reply holds no password or key.');
    if (credentialsIn(reply) === 0) return none;
    const outcome = await firstEffect(
      [trial.target.visitor(), session].map((asker) => ({
        proof: `The reply to "${asker.name}" holds fields with passwords, hashes or keys.`,
        run: async (purpose) =>
          credentialsIn(
            await trial.send(asker, purpose, purpose === 'probe' ? request : elsewhere(request)(), {
              focus: 'assword',
            }),
          ) > 0,
      })),
    );
    return outcome ?? none;
  },
};
