import { type Check, confirmed, refuted } from '../attempts/check.ts';
import { forgeFor, proposeTokenCheck } from '../probes/tokens.ts';
import { label } from '../requests/routes.ts';

export const unverifiedToken: Check = {
  id: 'unverified_token',
  cap: 'jwt_verification',
  cwe: 347,
  title: 'Token accepted without a valid signature',
  severity: 'Critical',
  remediation: "Verify every token's signature, with a fixed list of algorithms.",
  budget: 16,
  propose: proposeTokenCheck,
  async prove(trial) {
    const forge = await forgeFor(trial);
    if (!forge) return refuted('The session holds no JSON Web Token.');
    const { header, text } = forge.token;
    const control = `${label(forge.route)} turned away a random text on every repeat.`;
    if (await forge.accepted({ ...header, alg: 'none' }, () => ''))
      return confirmed(`Unsigned tokens ("alg": "none") were accepted. ${control}`);
    if (await forge.accepted(header, () => text.split('.')[2] ?? '')) {
      return confirmed(`Tokens with changed claims and the old signature were accepted. ${control}`);
    }
    return refuted('Unsigned and altered tokens were turned away, and the real one was accepted.');
  },
};
