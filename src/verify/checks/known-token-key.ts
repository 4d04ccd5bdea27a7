import { type Check, confirmed, inconclusive, refuted } from '../attempts/check.ts';
import { newMarker } from '../probes/marker.ts';
import { forgeFor, hmacSignature, proposeTokenCheck } from '../probes/tokens.ts';

/** The placeholders of tutorials and starter projects. */
const PLACEHOLDER_KEYS = [
  'secret',
  'changeme',
  'password',
  'jwt-secret',
  'secretkey',
  'your-256-bit-secret',
  'keyboard cat',
];

export const knownTokenKey: Check = {
  id: 'known_token_key',
  cap: 'hardcoded_secret',
  cwe: 321,
  title: 'Tokens are signed with a key that is in the source',
  severity: 'High',
  remediation: 'Sign with a long random key that comes from the environment, and replace the old one.',
  budget: 16,
  propose: proposeTokenCheck,
  async prove(trial) {
    const forge = await forgeFor(trial);
    if (!forge) return refuted('The session holds no JSON Web Token.');
    const { header, text } = forge.token;
    const { signingKeys } = trial.world;
    const signed = text.slice(0, text.lastIndexOf('.'));
    const keys = [...((await signingKeys?.()) ?? []), ...PLACEHOLDER_KEYS];
    const key = keys.find((each) => `${signed}.${hmacSignature(header.alg, each, signed)}` === text);
    if (key === undefined) {
      // A key that was only moved out of the source is still in its history.
      if (trial.world.reproving && !trial.world.hasOldKeys)
        return inconclusive(
          'The old key is not at hand, so nothing shows that it was replaced. Run the bundle with ASSAYER_SIGNING_KEY set to it.',
        );
      return refuted("The token's signature was not made with a shared key from the source.");
    }
    const signingWith = (secret: string) => (content: string) => hmacSignature(header.alg, secret, content) ?? '';
    if (!(await forge.accepted(header, signingWith(key))))
      return inconclusive('The key is known, but a token made with it was turned away.');
    trial.markDeciding('probe');
    // An app that checks no signature accepts these too. The key is still the one it signs with.
    const checked = !(await forge.accepted(header, signingWith(newMarker())));
    if (checked) trial.markDeciding('control');
    return confirmed(
      `The app's own token was signed with a key from the source or a common placeholder, and new tokens made with it were accepted.${checked ? ' One made with another key was not.' : ''}`,
    );
  },
};
