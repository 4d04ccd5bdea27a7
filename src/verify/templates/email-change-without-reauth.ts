import type { Endpoint } from '../../contract/surface.ts';
import { needed, type Template, twice, Undecided } from '../attempts/check.ts';
import { accountObstacle, disposableAccount, identifying, identityOf, throwawayEmail } from '../requests/accounts.ts';
import { bind } from '../requests/binding.ts';
import { ID_FIELD, scalarsOf } from '../requests/json.ts';
import { EMAIL, PASSWORD } from '../requests/protected-inputs.ts';
import { type Assignment, withValues } from '../requests/request.ts';
import { identityRoutes, inputNamed, isForAdmins, isRegistration, named, pathInputs } from '../requests/routes.ts';

function changesEmail(endpoint: Endpoint): boolean {
  const fits =
    /^(POST|PUT|PATCH)$/.test(endpoint.method) &&
    named(endpoint, /\b(e ?mail|me|profile|account)$/) &&
    !named(endpoint, /send|verify|forgot|reset|check/);
  return fits && !isRegistration(endpoint) && !isForAdmins(endpoint) && inputNamed(endpoint, EMAIL) !== undefined;
}

export const emailChangeWithoutReauth: Template = {
  id: 'email_change_without_reauth',
  cap: 'account_takeover',
  cwe: 620,
  title: "An account's email can be changed without its password",
  severity: 'Medium',
  remediation: 'Ask for the current password, or confirm the change from the old address.',
  needs: 'state_changing',
  budget: 16,
  template: {
    version: '1',
    category: 'account',
    required_roles: ['registered_by_the_run_or_disposable'],
    seed_data_description: 'A registration route, or a role marked `disposable`.',
    supported_route_patterns: ['POST /me/email', 'PUT /users/:name/email', 'PATCH /account'],
    oracle_description: 'The account is read back with a new address that was sent without the password.',
  },
  propose: (known) =>
    bind(known.endpoints.filter(changesEmail), {
      wanted: "changes an account's email",
      obstacle: accountObstacle(known, { disposable: true }),
      lacks: () => (identityRoutes(known.endpoints).length > 0 ? undefined : 'no route shows the current account.'),
    }),
  async prove(trial) {
    const { endpoint } = trial;
    const field = needed(
      inputNamed(endpoint, /^new.*mail/) ?? inputNamed(endpoint, EMAIL),
      'The route takes no email.',
    );
    const account = await disposableAccount(trial);
    const identity = await identityOf(trial, account);
    if (!JSON.stringify(identity).includes(account.email)) throw new Undecided("No route shows the account's email.");
    const own = pathInputs(endpoint).map(
      (input): Assignment =>
        identifying([input], account)[0] ?? [input, scalarsOf(identity, ID_FIELD)[0] ?? account.username],
    );
    const password: Assignment = [
      inputNamed(endpoint, PASSWORD) ?? { name: 'password', location: 'body' },
      account.password,
    ];
    const change = (purpose: 'probe' | 'control' | 'setup', email: string) =>
      trial.call(
        account.session,
        purpose,
        endpoint,
        withValues(own, [field, email], ...(purpose === 'probe' ? [] : [password])),
        { noRenewal: true },
      );
    trial.afterwards(() => change('setup', account.email));
    const changes = async (purpose: 'probe' | 'control'): Promise<boolean> => {
      const email = throwawayEmail();
      await change(purpose, email);
      // A pending address that awaits confirmation is no change yet.
      const shown = await identityOf(trial, account);
      return (
        scalarsOf(shown, /^(e?mail|emailaddress)$/).includes(email) ||
        shown.some((view) => typeof view === 'string' && view.includes(email) && !view.includes(account.email))
      );
    };
    const scenario = async (): Promise<boolean> => {
      if (await changes('probe')) return true;
      if (!(await changes('control'))) throw new Undecided('Even with the password, no change could be read back.');
      return false;
    };
    return twice(
      scenario,
      "A new address, sent without the password, was read back as the account's own, twice.",
      'The address changed with the password, and not without it.',
    );
  },
};
