import type { Json } from '../../contract/surface.ts';
import { inconclusive, type Outcome } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import type { Injector } from '../probes/injector.ts';
import { newMarker } from '../probes/marker.ts';
import { takesUrl } from '../requests/values.ts';
import type { Experiment } from './effects.ts';

/** How long to wait after the reply for an app that fetches in the background. */
const PATIENCE_MS = 1000;

const UNHEARD = inconclusive(
  'No call came, but nothing shows that the app can reach the listener on our loopback: it may be in a container or on another host.',
);

export function isOutOfReach({ world, endpoint }: Trial): boolean {
  return world.isolated || !/^(localhost|.*\.localhost|127\.[\d.]+|\[::1\])$/.test(new URL(endpoint.origin).hostname);
}

/** A container's published port looks just like a local app, so loopback alone shows nothing. */
export function isWithinReach(trial: Trial): boolean {
  const { listener, profile } = trial.target;
  const { mode, start = '' } = profile.launch;
  const ourChild = mode === 'commands' && !/docker|podman|nerdctl|compose|kubectl|vagrant|\bssh\b/.test(start);
  return listener.wasCalled || (ourChild && !isOutOfReach(trial));
}

/** The verdict when the listener stayed silent. An app that once called it and now refuses the URL has been mended. */
export function nothingHeard(injector: Injector, reason: string): Outcome {
  const { trial } = injector;
  const mended = trial.world.reproving && injector.turnedAway && !isOutOfReach(trial);
  if (mended || isWithinReach(trial)) return injector.nothingProved(reason);
  const outcome = injector.nothingSeen(reason);
  return outcome.status === 'Refuted' ? UNHEARD : outcome;
}

/** The target must request a URL of our listener. By default the control sends the marker with no URL around it. */
export function callingBack(
  injector: Injector,
  proof: string,
  payload: (url: string, original: string) => Json,
  control: (marker: string, url: string) => Json = (marker) => marker,
): Experiment {
  const { trial } = injector;
  const { listener } = trial.target;
  return {
    proof,
    async run(purpose) {
      const marker = newMarker();
      const url = await listener.urlFor(marker);
      const reply = await injector.send(purpose, (original) =>
        purpose === 'probe' ? payload(url, original) : control(marker, url),
      );
      const expected = reply.status < 400 && (trial.suspected || takesUrl(trial.input));
      return listener.heard(marker, expected ? PATIENCE_MS : 0);
    },
  };
}
