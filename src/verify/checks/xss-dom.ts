import { FRAGMENT } from '../../contract/surface.ts';
import { isHtml, isSuccess } from '../../target/transport.ts';
import { baselineOf } from '../attempts/baseline.ts';
import { type Check, inconclusive, refuted } from '../attempts/check.ts';
import { firstEffect } from '../oracles/effects.ts';
import { MARKUP, newScriptMarker, visitInBrowser } from '../oracles/scripting.ts';
import { proveFromAddress } from '../oracles/view-scripting.ts';
import { buildRequest, withValues } from '../requests/request.ts';

export const xssDom: Check = {
  id: 'xss_dom',
  cap: 'xss',
  cwe: 79,
  title: 'DOM-based cross-site scripting',
  severity: 'Medium',
  remediation: 'Write the value with textContent, or sanitise it before it becomes markup.',
  budget: 12,
  propose({ endpoints, views = [] }) {
    // A script that every page loads is tried on the first few.
    const tries = new Map<string, number>();
    const inPages = endpoints.flatMap((endpoint) =>
      (endpoint.domInputs ?? [])
        .filter((name) => (tries.set(name, (tries.get(name) ?? 0) + 1).get(name) ?? 0) <= 3)
        .map((name) => ({ endpoint, input: { name, location: 'query' as const, examples: [] } })),
    );
    return [...inPages, ...views.flatMap((endpoint) => endpoint.inputs.map((input) => ({ endpoint, input })))];
  },
  async prove(trial) {
    const { endpoint, input } = trial;
    if ('markupFields' in endpoint) return proveFromAddress(trial);
    const baseline = await baselineOf(trial, endpoint);
    if (!isSuccess(baseline.reply) || !isHtml(baseline.reply))
      return inconclusive(`The route gave no page (it answered ${baseline.reply.status}).`);
    if (!(await trial.target.browser.available()))
      return inconclusive('Only a browser can run the page, and Chromium is not available.');
    let hindrance: string | undefined;
    const outcome = await firstEffect([
      {
        proof: "The page's own script wrote part of the address as markup, and the marker script ran in Chromium.",
        async run(purpose) {
          const marker = newScriptMarker();
          const text = purpose === 'probe' ? MARKUP.spell(marker) : `a${marker}`;
          const inFragment = input.name === FRAGMENT;
          const request = buildRequest(endpoint, inFragment ? baseline.sent : withValues(baseline.sent, [input, text]));
          const url = inFragment ? `${request.url}#${encodeURIComponent(text)}` : request.url;
          const visit = { marker, purpose, route: endpoint.path, keep: purpose === 'probe' };
          const sight = await visitInBrowser(trial, baseline.session(), { ...request, url }, visit);
          hindrance = sight.hindrances[0];
          return sight.ran;
        },
      },
    ]);
    if (!outcome && hindrance)
      return inconclusive(`The page ran nothing from its address, but did not load whole. ${hindrance}`);
    return outcome ?? refuted('The page loaded in Chromium and ran nothing from its address.');
  },
};
