// The operator's app for the length of one run.

import type { Login, Profile, Role } from '../contract/profile.ts';
import { AccessRecord, ANONYMOUS } from './access-record.ts';
import { Browser } from './browser.ts';
import { Refusal, TargetFault } from './errors.ts';
import { Gate } from './gate.ts';
import { Launcher } from './launch.ts';
import { CallbackListener } from './listener.ts';
import { findLockout } from './lockout.ts';
import { logIn } from './logins.ts';
import { type Mode, policyOf } from './policy.ts';
import { mapHeaders, mapLogin } from './profile.ts';
import type { Scope } from './scope.ts';
import { isSecretName, Secrets, variableName } from './secrets.ts';
import { Session } from './session.ts';
import { Workspace } from './workspace.ts';

export interface TargetOptions {
  profile: Profile;
  mode: Mode;
  scope: Scope;
  /** The folder of the repo in which the profile's commands run. */
  launchFolder?: string;
  /** The path of Chromium. Without it, checks judge parsed HTML. */
  chromium?: string;
  /** The port of a listener that another process keeps for us. */
  listenerPort?: number;
  signal: AbortSignal;
}

export const NOTHING_RESET = 'State-changing probes were sent and nothing was reset: the profile has no reset command.';

const NOT_SEEDED = 'launch.seed was not run: state changes are off, and this run did not start the app.';

export class Target {
  readonly profile: Profile;
  readonly signal: AbortSignal;
  readonly secrets = new Secrets();
  readonly access = new AccessRecord();
  readonly listener: CallbackListener;
  readonly gate: Gate;
  readonly browser: Browser;
  /** What a reader of the run's results must know, such as that nothing was reset. */
  readonly notes = new Set<string>();
  readonly #workspace: Workspace;
  readonly #launcher: Launcher;
  readonly #sessions = new Map<string, Session>();
  /** Why the run stopped writing: a role that could log in before no longer can. */
  lockout: string | undefined;
  #writtenAtReset = 0;

  constructor({ profile, mode, scope, launchFolder, chromium, listenerPort, signal }: TargetOptions) {
    const { secrets } = this;
    this.profile = profile;
    this.signal = signal;
    this.listener = new CallbackListener(listenerPort);
    const headers = mapHeaders(profile, (text, secretName) => secrets.resolve(text, secretName));
    this.gate = new Gate({ scope, headers, policy: policyOf(profile, mode), limits: profile.limits, secrets, signal });
    this.browser = new Browser(chromium, this.gate, secrets, signal);
    const env = Object.entries(profile.launch.env).map(([name, text]) => [
      name,
      secrets.resolve(text, isSecretName(name) ? variableName(name) : undefined),
    ]);
    this.#workspace = new Workspace({
      source: launchFolder,
      env: { ASSAYER_TARGET_URL: profile.target_base_url, ...Object.fromEntries(env) },
      secrets,
      signal,
    });
    this.#launcher = new Launcher(profile, this.gate, this.#workspace, signal);
    for (const { name, login } of profile.roles) {
      const resolved = mapLogin(name, login, (text, secretName) => secrets.resolve(text, secretName));
      this.#sessions.set(name, this.newSession(name, resolved));
    }
  }

  /** The role's one session of the run. */
  session(role: Role): Session {
    return this.#sessions.get(role.name) ?? this.visitor();
  }

  /** A session with no login and no cookies yet. */
  visitor(): Session {
    return this.newSession(ANONYMOUS);
  }

  newSession(name: string, login?: Login): Session {
    const tools = { baseUrl: this.profile.target_base_url, browser: this.browser, workspace: this.#workspace };
    const { gate, secrets, access } = this;
    const enter = (session: Session, how: Login): Promise<void> => {
      if (how.kind === 'command') this.#launcher.count('login', `the login command of role "${name}"`);
      return logIn(session, how, tools);
    };
    return new Session({
      name,
      gate,
      secrets,
      access,
      login,
      witness: this.#sessions.get(name)?.witness,
      logIn: enter,
    });
  }

  /** Launches and seeds the app. If that fails, every later request fails with the cause. A dry run starts nothing. */
  async start(onStep?: (message: string) => void): Promise<void> {
    if (this.gate.policy.mode.dryRun) return;
    try {
      await this.#launcher.start((message) => onStep?.(this.secrets.redact(message)));
      const { mode, seed } = this.profile.launch;
      if (mode === 'running' && seed.length > 0 && !this.gate.policy.mode.stateChanging) this.notes.add(NOT_SEEDED);
    } catch (error) {
      if (!(error instanceof TargetFault || error instanceof Refusal)) throw error;
      for (const origin of this.gate.scope.origins) this.gate.giveUp(origin, error.message);
    }
  }

  /** Each command that was started, with how often. */
  get commandsRun(): [command: string, times: number][] {
    return [...this.#launcher.ran].map(([command, times]) => [this.secrets.redact(command), times]);
  }

  /** After writes, runs the profile's reset and sees that the roles can still log in. Returns whether a reset ran. */
  async resetIfChanged(): Promise<boolean> {
    const { gate } = this;
    if (gate.written === this.#writtenAtReset) return false;
    const lastWrite = gate.audit.findLast(({ decision, writes }) => decision === 'allowed' && writes);
    const wasReset = await this.#reset();
    const cause = this.lockout || gate.outage ? undefined : await findLockout(this);
    if (cause) {
      const route = `${lastWrite?.method} ${URL.parse(lastWrite?.url ?? '')?.pathname}`;
      this.lockout = `The run stopped writing after ${route}, since a role may be locked out. ${cause}`;
      gate.policy.halted = new Refusal('locked_out', 'A role can no longer log in, so nothing more may change state.');
      gate.note('locked_out', this.lockout);
    }
    return wasReset;
  }

  async #reset(): Promise<boolean> {
    const { gate } = this;
    if (gate.written === this.#writtenAtReset) return false;
    this.#writtenAtReset = gate.written;
    if (this.profile.launch.reset.length === 0) {
      if (!this.notes.has(NOTHING_RESET)) gate.note('reset', NOTHING_RESET);
      this.notes.add(NOTHING_RESET);
      return false;
    }
    try {
      await this.#launcher.reset();
      gate.note('reset', 'The reset command ran.');
    } catch (error) {
      if (!(error instanceof TargetFault)) throw error;
      gate.policy.halted = new Refusal('reset', 'The reset failed, so nothing more may change state.');
      const note = `The reset failed, so no more state-changing probes were sent. ${error.message}`;
      gate.note('reset', note);
      this.notes.add(note);
    }
    return true;
  }

  /** Resets what a cancelled or failed run left changed, and leaves no process, port or folder behind. Never throws. */
  async stop(): Promise<void> {
    await Promise.all([this.browser.close(), this.listener.close()]);
    for (const step of [() => this.#reset(), () => this.#launcher.stop(), () => this.#workspace.remove()]) {
      await step().catch((error: Error) => this.notes.add(`Stopping the app failed: ${error.message}`));
    }
  }
}
