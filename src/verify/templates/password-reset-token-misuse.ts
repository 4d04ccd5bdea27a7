import type { Endpoint } from '../../contract/surface.ts';
import { jsonOf } from '../../target/transport.ts';
import { confirmed, NOT_REPEATED, needed, refuted, type Template, Undecided } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import { newMarker } from '../probes/marker.ts';
import {
  type Account,
  accountObstacle,
  disposableAccount,
  identifying,
  throwawayPassword,
} from '../requests/accounts.ts';
import { bind, posts } from '../requests/binding.ts';
import { plainName, scalarsOf } from '../requests/json.ts';
import { EMAIL, PASSWORD, USERNAME } from '../requests/protected-inputs.ts';
import { type Assignment, withValues } from '../requests/request.ts';
import { inputNamed, isPlainRead, named } from '../requests/routes.ts';

const TOKEN = /token|code/;
const TOKEN_IN_LINK = /(?:token|code)[=/]([\w.-]{6,500})/gi;

function requestRoute(endpoints: Endpoint[]): Endpoint | undefined {
  return posts(endpoints, /forgot|recover|reset/).find(
    (each) => !inputNamed(each, PASSWORD) && (inputNamed(each, EMAIL) ?? inputNamed(each, USERNAME)),
  );
}

function tokensIn(text: string, json: unknown): string[] {
  return [
    ...scalarsOf(json, /^(reset)?token$/).map(String),
    ...[...text.matchAll(TOKEN_IN_LINK)].map(([, token = '']) => token),
  ];
}

/** Asks for a reset as a visitor. The token is in the reply itself, which is a flaw, or in a development mailbox. */
async function obtainToken(trial: Trial, account: Account): Promise<{ token: string; leaked: boolean }> {
  const route = needed(requestRoute(trial.endpoints), 'No route sends a reset token.');
  const mailbox = trial.endpoints.find((each) => isPlainRead(each) && named(each, /\b(inbox|outbox|mailbox|e?mails)$/));
  const mailed = async (): Promise<string[]> => {
    const reply =
      mailbox && (await trial.call(account.session, 'setup', mailbox, [], { noRenewal: true, namesOnly: true }));
    return reply ? tokensIn(reply.text, jsonOf(reply)) : [];
  };
  const before = await mailed();
  const reply = await trial.call(trial.target.visitor(), 'setup', route, identifying(route.inputs, account));
  const [leaked] = tokensIn(reply.text, jsonOf(reply));
  const token = needed(
    leaked ?? (await mailed()).find((each) => !before.includes(each)),
    'The reset token goes where the run cannot read it.',
  );
  trial.target.secrets.remember(token, 'RESET_TOKEN');
  return { token, leaked: leaked !== undefined };
}

/** Tries to set a new password for the account, and reads the result back by logging in. */
async function resets(
  trial: Trial,
  purpose: 'control' | 'probe' | 'setup',
  account: Account,
  token: string,
  password = throwawayPassword(trial),
): Promise<boolean> {
  const { endpoint } = trial;
  const tokens = endpoint.inputs
    .filter(({ name }) => TOKEN.test(plainName(name)))
    .map((input): Assignment => [input, token]);
  await trial.call(
    trial.target.visitor(),
    purpose,
    endpoint,
    withValues(identifying(endpoint.inputs, { ...account, password }), ...tokens),
  );
  return account.acceptsPassword(password);
}

async function misuse(trial: Trial): Promise<string | undefined> {
  const account = await disposableAccount(trial);
  if (await account.acceptsPassword(throwawayPassword(trial)))
    throw new Undecided('The login accepts a password that was never set.');
  if (await resets(trial, 'probe', account, newMarker())) return 'A made-up token set a new password';
  const madeUp = trial.observations.findLast(({ purpose }) => purpose === 'probe');
  if (inputNamed(trial.endpoint, EMAIL) ?? inputNamed(trial.endpoint, USERNAME)) {
    const other = await disposableAccount(trial);
    if (
      other.username !== account.username &&
      (await resets(trial, 'probe', other, (await obtainToken(trial, account)).token))
    ) {
      return "One account's token set another account's password";
    }
  }
  const { token, leaked } = await obtainToken(trial, account);
  if (!(await resets(trial, 'control', account, token)))
    throw new Undecided('A reset with a fresh token did not work.');
  const usedToken = trial.observations.findLast(({ purpose }) => purpose === 'control');
  // Back to the first password, which a disposable role still needs.
  if (await resets(trial, 'probe', account, token, account.password))
    return 'A token that was already used set the password again';
  if (account.isRole)
    await resets(trial, 'setup', account, (await obtainToken(trial, account)).token, account.password);
  if (!leaked) return undefined;
  Object.assign(trial.deciding, { control: madeUp, probe: usedToken });
  return 'The token that the reply handed to a visitor set a new password';
}

export const passwordResetTokenMisuse: Template = {
  id: 'password_reset_token_misuse',
  cap: 'account_takeover',
  cwe: 640,
  title: 'A password reset token can be misused',
  severity: 'High',
  remediation: 'Bind each token to one account, send it only by mail, and delete it on first use.',
  needs: 'state_changing',
  budget: 30,
  template: {
    version: '1',
    category: 'account',
    required_roles: ['registered_by_the_run_or_disposable'],
    seed_data_description:
      "A registration route or a `disposable` role, and a development mailbox route that shows the account's mail.",
    supported_route_patterns: ['POST /password/forgot with POST /password/reset', 'POST /reset-password'],
    oracle_description: "A login succeeds with a password set by a used, made-up, leaked or other account's token.",
  },
  propose: (known) =>
    bind(
      posts(known.endpoints, /reset|recover/).filter((each) => inputNamed(each, PASSWORD) && inputNamed(each, TOKEN)),
      {
        wanted: 'sets a password with a reset token',
        obstacle: accountObstacle(known, { disposable: true }),
        lacks: () => (requestRoute(known.endpoints) ? undefined : 'no route sends a reset token.'),
      },
    ),
  async prove(trial) {
    const first = await misuse(trial);
    if (first === undefined) return refuted('A token set the password once, for its own account only.');
    return first === (await misuse(trial))
      ? confirmed(`${first}, as a login showed, twice. A password that was never set was refused.`)
      : NOT_REPEATED;
  },
};
