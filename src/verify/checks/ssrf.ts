import type { Check } from '../attempts/check.ts';
import { callingBack, nothingHeard } from '../oracles/callbacks.ts';
import { firstEffect } from '../oracles/effects.ts';
import { Injector } from '../probes/injector.ts';
import { isOpenEnded, proposeInputs } from '../requests/inputs.ts';

const PROOF = 'The app requested the marker URL from our loopback listener.';
const withoutScheme = (url: string): string => url.replace('http://', '');
/** For an app that puts its own scheme or host before the value, or that refuses one spelling of loopback. */
const RARER = [
  withoutScheme,
  (url: string) => `@${withoutScheme(url)}`,
  (url: string) => url.replace('127.0.0.1', 'localhost'),
];

export const ssrf: Check = {
  id: 'ssrf',
  cap: 'ssrf',
  cwe: 918,
  title: 'Server-side request forgery',
  severity: 'High',
  remediation: 'Parse the URL, and fetch it only if its origin is on a list of allowed ones.',
  needs: 'exploit',
  budget: 14,
  propose: proposeInputs('ssrf', isOpenEnded),
  async prove(trial) {
    const injector = await Injector.of(trial);
    // A bare word could be taken for a host name, so the control stays on the app's own origin.
    const control = (marker: string): string => `${trial.endpoint.origin}/?${marker}`;
    const spellings = [(url: string) => url, ...(trial.suspected ? RARER : [])];
    const outcome = await firstEffect(spellings.map((spell) => callingBack(injector, PROOF, spell, control)));
    return outcome ?? nothingHeard(injector, 'The listener was not called.');
  },
};
