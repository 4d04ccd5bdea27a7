import type { Purpose } from '../../contract/pentest.ts';
import type { Input, Json } from '../../contract/surface.ts';
import type { Reply } from '../../target/transport.ts';
import { baselineOf } from '../attempts/baseline.ts';
import { inconclusive, type Outcome, refuted, Undecided } from '../attempts/check.ts';
import { isDenied, isHealthy } from '../attempts/health.ts';
import type { CallOptions, Trial } from '../attempts/trial.ts';
import { type Gist, gistOf, likenessTo } from '../oracles/likeness.ts';
import type { Baseline } from '../requests/baseline.ts';
import { type Assignment, textOfValue, UPLOAD_NAME, withValues } from '../requests/request.ts';
import { isLogin, label, pathInputs } from '../requests/routes.ts';
import { newMarker } from './marker.ts';

async function isUnserved(trial: Trial, { reply, sent, session }: Baseline): Promise<boolean> {
  if (reply.status !== 404) return false;
  if (reply.text === '') return pathInputs(trial.endpoint).length > 1;
  const { origin, method } = trial.endpoint;
  const unknown = await trial.remembered(`unknown route ${origin}`, () =>
    trial.send(session(), 'control', { method: 'GET', url: `${origin}/${newMarker()}` }, { noRenewal: true }),
  );
  const plain = (each: Reply): Gist =>
    gistOf(each, [new URL(each.request.url).pathname, method, 'GET', ...sent.map(([, value]) => textOfValue(value))]);
  return likenessTo(plain(unknown), plain(unknown))?.(plain(reply)) ?? false;
}

/** Makes the text of a probe from the value that the baseline gives the input. */
export type Payload = (original: string) => Json;

/** Varies one input of a baseline. */
export class Injector {
  readonly trial: Trial;
  readonly baseline: Baseline;
  readonly #input: Input;
  /** A probe made the app fail where the baseline did not. */
  #crashed = false;
  /** The app answered every probe so far as a bad request. */
  turnedAway = true;

  private constructor(trial: Trial, baseline: Baseline) {
    this.trial = trial;
    this.baseline = baseline;
    this.#input = trial.input;
  }

  static async of(trial: Trial): Promise<Injector> {
    const baseline = await baselineOf(trial, trial.endpoint, trial.input);
    const { reply } = baseline;
    if (reply.status === 405 || (isDenied(reply) && !isLogin(trial.endpoint))) {
      throw new Undecided(`No role may call the route (it answered ${reply.status}).`);
    }
    // A repo may hold routes that this build does not serve. Only a suspected id is worth probing past such a reply.
    if (
      !(trial.suspected && trial.input.location === 'path' && pathInputs(trial.endpoint).length === 1) &&
      (await isUnserved(trial, baseline))
    ) {
      throw new Undecided(
        'The app answers it as it does an unknown route. It may not be served, or need values from the profile.',
      );
    }
    return new Injector(trial, baseline);
  }

  get original(): string {
    return this.#originalIn(this.baseline.sent);
  }

  valuesWith(payload: Payload): Assignment[] {
    const values = this.baseline.values();
    return this.#changed(values, payload);
  }

  async send(purpose: Purpose, payload: Payload, options?: CallOptions): Promise<Reply> {
    return this.#call(purpose, this.valuesWith(payload), options);
  }

  /** The reply without its echoes, for comparing with the baseline. */
  async gist(purpose: Purpose, payload: Payload): Promise<Gist> {
    return (await this.#observe(purpose, payload)).gist;
  }

  /** Stray quotes break any query or code that they reach, or match no row. If even that does not show, nothing will. */
  async isBlind(): Promise<boolean> {
    return (await this.likeness())((await this.withStrayQuotes()).gist);
  }

  /** The route answers an odd value in JSON, as it does a good one, so it writes no page and sends no one elsewhere. */
  async alwaysAnswersJson(): Promise<boolean> {
    const isJson = ({ headers }: Reply): boolean =>
      /^application\/([\w.-]+\+)?json/i.test(headers['content-type'] ?? '') && headers.location === undefined;
    return isJson(this.baseline.reply) && isJson((await this.withStrayQuotes()).reply);
  }

  /** Sent once for each input, whichever check asks first. */
  withStrayQuotes(): Promise<{ reply: Reply; gist: Gist }> {
    const { location, name } = this.#input;
    const key = `quotes ${location} ${name} ${this.baseline.endpoint.encoding} ${this.baseline.endpoint.origin} ${label(this.baseline.endpoint)}`;
    return this.trial.remembered(key, () => this.#observe('probe', (original) => `${original}'z"z`));
  }

  /** A test for "the same as the baseline". It costs one more request for each route. */
  async likeness(): Promise<(gist: Gist) => boolean> {
    const { endpoint, reply, sent } = this.baseline;
    const key = `likeness ${JSON.stringify(sent)} ${endpoint.encoding} ${endpoint.origin} ${label(endpoint)}`;
    const first = gistOf(
      reply,
      sent.map(([, value]) => textOfValue(value)),
    );
    const second = await this.trial.remembered(key, async () => {
      const values = this.baseline.values();
      return gistOf(
        await this.#call('baseline', values),
        values.map(([, value]) => textOfValue(value)),
      );
    });
    const likeness = likenessTo(first, second);
    if (!likeness)
      throw new Undecided('The same request gets differing replies, so no condition can be read from them.');
    return likeness;
  }

  /** The verdict when no probe showed the effect. Only a healthy control refutes. */
  nothingSeen(reason: string): Outcome {
    const { reply } = this.baseline;
    if (!isHealthy(reply)) {
      return inconclusive(
        `No valid request was found (the route answered ${reply.status}). Give its parameters under "values" in the profile.`,
      );
    }
    if (this.#crashed && this.trial.suspected)
      return inconclusive('A probe made the app fail, which neither proves nor clears it.');
    return refuted(reason);
  }

  /** The verdict when a few spellings failed. Against a flow in the source, that shows only that they did not fit. */
  nothingProved(reason: string): Outcome {
    const outcome = this.nothingSeen(reason);
    const { hypothesis, endpoint, world } = this.trial;
    const isOwn = (id: string): boolean => !endpoint.flows.some((flow) => flow.findingId === id && flow.source);
    const isInSource = !world.wasProved && hypothesis.findingIds.some(isOwn);
    if (outcome.status !== 'Refuted' || !isInSource || this.turnedAway) return outcome;
    const doubt = 'But the source shows the flow and the app took the values, so another spelling may work.';
    return { ...inconclusive(`${reason} ${doubt}`), wasSilent: true };
  }

  /** The verdict when the reply could not have shown the effect: hidden errors and lost rows look just like a fix. */
  nothingVisible(reason: string): Outcome {
    const outcome = this.nothingSeen(
      'The source no longer has the flow, and the probes that once proved it show nothing.',
    );
    return outcome.status === 'Refuted' && !this.trial.world.mendedInSource ? inconclusive(reason) : outcome;
  }

  async #observe(purpose: Purpose, payload: Payload): Promise<{ reply: Reply; gist: Gist }> {
    const plain = this.baseline.values();
    const values = this.#changed(plain, payload);
    const reply = await this.#call(purpose, values);
    const echoes = [...values, ...plain].map(([, value]) => textOfValue(value));
    return { reply, gist: gistOf(reply, echoes) };
  }

  async #call(purpose: Purpose, values: Assignment[], options?: CallOptions): Promise<Reply> {
    const reply = await this.trial.call(this.baseline.session(), purpose, this.baseline.endpoint, values, options);
    this.#crashed ||= reply.status >= 500;
    if (purpose === 'probe') this.turnedAway &&= reply.status >= 400 && reply.status < 500;
    return reply;
  }

  /** A text for an upload is its name. */
  #changed(values: Assignment[], payload: Payload): Assignment[] {
    const value = payload(this.#originalIn(values));
    const isName = this.#input.location === 'file' && typeof value === 'string';
    return withValues(values, [this.#input, isName ? { filename: value, content: 'assayer' } : value]);
  }

  #originalIn(values: Assignment[]): string {
    if (this.#input.location === 'file') return UPLOAD_NAME;
    const [, value = ''] = values.find(([{ name }]) => name === this.#input.name) ?? [];
    return textOfValue(value);
  }
}
