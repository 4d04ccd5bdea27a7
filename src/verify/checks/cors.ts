import { isSuccess } from '../../target/transport.ts';
import { type Check, refuted } from '../attempts/check.ts';
import { workingRequest } from '../oracles/access.ts';
import { firstEffect } from '../oracles/effects.ts';
import { newMarker } from '../probes/marker.ts';
import { likelyGuarded } from '../requests/guarded-routes.ts';
import { isPlainRead } from '../requests/routes.ts';

export const cors: Check = {
  id: 'cors',
  cap: 'cors',
  cwe: 942,
  title: "Any site may read replies with the user's credentials",
  severity: 'Medium',
  remediation: 'Allow credentials only for origins on a fixed list.',
  budget: 10,
  propose({ endpoints }) {
    // The policy is usually one for the whole app, so one route speaks for all but those that set their own.
    const own = endpoints.filter((each) => isPlainRead(each) && each.traits.includes('sets_cors'));
    const [typical] = [...likelyGuarded(endpoints), ...endpoints.filter((each) => isPlainRead(each) && !each.page)];
    return [...new Set([...(typical ? [typical] : []), ...own])].map((endpoint) => ({ endpoint }));
  },
  async prove(trial) {
    const { request, session } = await workingRequest(trial);
    const { protocol, hostname } = new URL(request.url);
    const origins = [
      () => `https://${newMarker()}.invalid`,
      () => `${protocol}//${hostname}.${newMarker()}.invalid`,
      () => 'null',
    ];
    const outcome = await firstEffect(
      origins.map((newOrigin) => ({
        proof: 'The reply allowed a foreign origin that the request chose, with credentials.',
        async run(purpose) {
          const origin = newOrigin();
          const headers: Record<string, string> = purpose === 'probe' ? { origin } : {};
          const reply = await trial.send(session, purpose, request, { headers, route: trial.endpoint.path });
          const allowed = reply.headers['access-control-allow-origin'] === origin;
          return isSuccess(reply) && allowed && reply.headers['access-control-allow-credentials'] === 'true';
        },
      })),
    );
    return outcome ?? refuted('No foreign origin was allowed with credentials.');
  },
};
