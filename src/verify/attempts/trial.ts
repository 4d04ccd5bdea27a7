// One attempt on one hypothesis: how a check sends requests, and the record of what it saw.

import type { Purpose } from '../../contract/pentest.ts';
import type { Endpoint, Hypothesis, Input, Surface } from '../../contract/surface.ts';
import { isReadMethod } from '../../platform/route-names.ts';
import type { SendOptions, Session } from '../../target/session.ts';
import type { Target } from '../../target/target.ts';
import type { Reply, TargetRequest } from '../../target/transport.ts';
import type { Baseline } from '../requests/baseline.ts';
import { isProtected } from '../requests/protected-inputs.ts';
import { type Assignment, buildRequest, withValues } from '../requests/request.ts';
import { label, routeAt } from '../requests/routes.ts';
import { sendAsServed } from '../requests/slashes.ts';
import type { DecidingPair, Observation } from './evidence.ts';
import { formStateOf } from './form-state.ts';

/** What all attempts of a run share. */
export interface World {
  target: Target;
  surface: Surface;
  /** Texts that the source gives as signing secrets; undefined when the source is not at hand. */
  signingKeys: (() => Promise<string[]>) | undefined;
  /** Those texts are the ones with which the proof was first made. */
  hasOldKeys?: boolean;
  /** Where browser evidence is written, a folder for each attempt; none is kept without it. */
  artifactsFolder: string | undefined;
  /** The target cannot reach our listener or our files, as when one of us is in a container. */
  isolated: boolean;
  /** The hypotheses were proved before, so the probes are known to fit the flaw. */
  wasProved?: boolean;
  /** They were proved before, and no scan shows that their flaw is still there. */
  reproving?: boolean;
  /** A scan once showed the flow and no longer does. Only then is a reply that shows nothing evidence of a fix. */
  mendedInSource?: boolean;
  /** A folder that the target can read, if the temporary one is not. */
  sharedFolder?: string;
  /** Baselines and lists, fetched once and forgotten at each reset. */
  memory: Map<string, Promise<unknown>>;
}

export interface CallOptions extends Omit<SendOptions, 'purpose'> {
  headers?: Record<string, string>;
  focus?: string;
  namesOnly?: boolean;
  /** Leave out the form's CSRF token. */
  withoutCsrf?: boolean;
}

export class Trial {
  readonly world: World;
  readonly target: Target;
  readonly endpoints: Endpoint[];
  readonly hypothesis: Hypothesis;
  endpoint: Endpoint;
  readonly candidateId: string;
  readonly attemptId: string;
  readonly observations: Observation[] = [];
  readonly deciding: DecidingPair = {};
  readonly artifactPaths: string[] = [];
  /** The valid request of its own route, once a check has asked for it. */
  baseline: Baseline | undefined;
  usedBrowser = false;
  readonly #cleanups: (() => Promise<unknown>)[] = [];

  constructor(world: World, hypothesis: Hypothesis, ids: { candidateId: string; attemptId: string }) {
    this.world = world;
    this.target = world.target;
    this.endpoints = world.surface.endpoints;
    this.hypothesis = hypothesis;
    this.endpoint = hypothesis.endpoint;
    this.candidateId = ids.candidateId;
    this.attemptId = ids.attemptId;
  }

  get input(): Input {
    const { input, check } = this.hypothesis;
    if (!input) throw new Error(`The check ${check} needs an input.`);
    return input;
  }

  /** The source shows a flow here, or a run has proved one, so more spellings of the probe are worth their requests. */
  get suspected(): boolean {
    return this.hypothesis.findingIds.length > 0 || this.world.reproving === true;
  }

  /** The reply that shows how the app answers when nothing is wrong with the request. */
  get control(): Reply | undefined {
    const isOwn = ({ purpose, route }: Observation): boolean => purpose === 'control' && route === undefined;
    return this.baseline?.reply ?? (this.hypothesis.input ? undefined : this.observations.findLast(isOwn)?.reply);
  }

  /** Source code does not say how a body is encoded, and an app may accept JSON and ignore it. False if that is known. */
  sendBodyAsForm(): boolean {
    if (this.endpoint.encoding || this.hypothesis.input?.location !== 'body') return false;
    this.endpoint = { ...this.endpoint, encoding: 'form' };
    return true;
  }

  remembered<Value>(key: string, compute: () => Promise<Value>): Promise<Value> {
    const known = (this.world.memory.get(key) as Promise<Value> | undefined) ?? compute();
    this.world.memory.set(key, known);
    return known;
  }

  async send(session: Session, purpose: Purpose, request: TargetRequest, options: CallOptions = {}): Promise<Reply> {
    const { headers, focus, namesOnly, withoutCsrf, ...sending } = options;
    const route = options.route && routeAt(this.endpoints, this.endpoint, request.method, options.route);
    const reply = await sendAsServed(this.target, route || undefined, request, (spelled) =>
      session.send(
        { ...spelled, headers: { ...spelled.headers, ...headers } },
        { ...sending, purpose, candidateId: this.candidateId },
      ),
    );
    this.observations.push({ purpose, role: session.name, reply, focus, namesOnly, route: options.route });
    return reply;
  }

  /** Sends copies of a probe so that they overlap. */
  async sendAtOnce(session: Session, request: TargetRequest, count: number, options: CallOptions): Promise<void> {
    await this.target.gate.reserve(count);
    const sent = await Promise.allSettled(
      Array.from({ length: count }, () => this.send(session, 'probe', request, { ...options, reserved: true })),
    );
    for (const result of sent) if (result.status === 'rejected') throw result.reason;
  }

  /** Calls an endpoint as the app's own pages would, CSRF token included. */
  async call(
    session: Session,
    purpose: Purpose,
    endpoint: Endpoint,
    values: Assignment[] = [],
    options: CallOptions = {},
  ): Promise<Reply> {
    const request = await this.prepare(session, endpoint, values, options);
    return this.send(session, purpose, request, { route: endpoint.path, ...options });
  }

  async prepare(
    session: Session,
    endpoint: Endpoint,
    values: Assignment[],
    options: CallOptions = {},
  ): Promise<TargetRequest> {
    if (isReadMethod(endpoint.method) || options.withoutCsrf) return buildRequest(endpoint, values);
    await session.ready();
    const leftOut = endpoint.inputs.filter((input) => !values.some(([{ name }]) => name === input.name));
    const keptNames = leftOut.filter((input) => isProtected(endpoint, input)).map(({ name }) => name);
    const { tokens, kept, headers } = await formStateOf(
      { memory: this.world.memory, candidateId: this.candidateId },
      session,
      endpoint,
      keptNames,
    );
    const request = buildRequest(endpoint, withValues(values, ...kept, ...tokens));
    return { ...request, headers: { origin: endpoint.origin, ...headers, ...request.headers } };
  }

  /** A GET of a route that takes no values, made once for each role until the next reset. */
  async read(session: Session, endpoint: Endpoint): Promise<Reply> {
    const key = `read ${session.name} ${endpoint.origin} ${label(endpoint)}`;
    const reply = await this.remembered(key, () => this.call(session, 'baseline', endpoint));
    this.cite({ purpose: 'baseline', role: session.name, reply });
    return reply;
  }

  /** Adds to the evidence a reply that was not fetched by this attempt's `send`. */
  cite(observation: Observation): void {
    if (!this.observations.some(({ reply }) => reply === observation.reply)) this.observations.push(observation);
  }

  /** Makes the latest control or probe one side of the proof, where the last of each kind would mislead. */
  markDeciding(side: 'control' | 'probe'): void {
    this.deciding[side] = this.observations.findLast(({ purpose }) => purpose === 'probe' || purpose === 'control');
  }

  /** Runs after the verdict, whatever it is. */
  afterwards(cleanup: () => Promise<unknown>): void {
    this.#cleanups.push(cleanup);
  }

  async cleanUp(): Promise<void> {
    for (const cleanup of this.#cleanups.toReversed()) await cleanup().catch(() => {});
  }
}
