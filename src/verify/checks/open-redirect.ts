import { redirectOf } from '../../target/transport.ts';
import type { Check } from '../attempts/check.ts';
import { type Experiment, firstEffect } from '../oracles/effects.ts';
import { Injector } from '../probes/injector.ts';
import { newMarker } from '../probes/marker.ts';
import { isOpenEnded, proposeInputs } from '../requests/inputs.ts';
import { plainName } from '../requests/json.ts';
import { REDIRECT_NAME } from '../requests/values.ts';

type Spelling = (host: string) => string;

function redirecting(injector: Injector, spell: Spelling): Experiment {
  return {
    proof: 'The Location header named a reserved .invalid host that the request chose. It was not followed.',
    async run(purpose) {
      const marker = newMarker();
      const host = `${marker}.invalid`;
      const ownPage = `${injector.trial.endpoint.origin}/?${marker}`;
      const reply = await injector.send(purpose, () => (purpose === 'probe' ? spell(host) : ownPage));
      return redirectOf(reply)?.hostname.endsWith(host) ?? false;
    },
  };
}

export const openRedirect: Check = {
  id: 'open_redirect',
  cap: 'open_redirect',
  cwe: 601,
  title: 'Open redirect',
  severity: 'Medium',
  remediation: "Parse the destination, and redirect only if its origin is the app's own or on a list.",
  budget: 16,
  propose: proposeInputs('open_redirect', isOpenEnded),
  async prove(trial) {
    const injector = await Injector.of(trial);
    const { input, endpoint } = trial;
    const likely =
      trial.suspected || REDIRECT_NAME.test(plainName(input.name)) || redirectOf(injector.baseline.reply) !== null;
    if (!likely && (await injector.alwaysAnswersJson()))
      return injector.nothingSeen('The route answers in JSON and does not redirect, for an odd value too.');
    const shown = input.examples.map(String).find((example) => /^https?:\/\/[\w.]/.test(example));
    const trusted = [shown ?? endpoint.origin, ...(trial.suspected ? trial.world.surface.allowedUrls : [])];
    // Each defeats one common check: a leading slash, one slash only, "contains" and "starts with".
    const evasions: Spelling[] = [
      (host) => `//${host}/`,
      (host) => `/\\${host}/`,
      ...trusted.flatMap((url): Spelling[] => [
        (host) => `https://${host}/?${url}`,
        (host) => `${url.split('/').slice(0, 3).join('/')}@${host}/`,
      ]),
    ];
    const spellings: Spelling[] = [(host) => `https://${host}/`, ...(likely ? evasions : [])];
    const outcome = await firstEffect(spellings.map((spell) => redirecting(injector, spell)));
    return outcome ?? injector.nothingProved('No redirect left the app.');
  },
};
