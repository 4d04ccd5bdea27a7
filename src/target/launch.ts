// Starts, seeds, resets and stops the app as its profile says.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Profile } from '../contract/profile.ts';
import { type Child, collectTail } from '../platform/child.ts';
import { ANONYMOUS } from './access-record.ts';
import { TargetFault } from './errors.ts';
import type { Gate } from './gate.ts';
import type { Workspace } from './workspace.ts';

const STOP_GRACE_MS = 3000;
const LONGEST_POLL_MS = 1000;

export class Launcher {
  readonly #profile: Profile;
  readonly #gate: Gate;
  readonly #workspace: Workspace;
  readonly #signal: AbortSignal;
  /** How often each command was started, by its step and text. */
  readonly ran = new Map<string, number>();
  #server: Child | undefined;
  /** The `docker compose` command of this launch, once it has been brought up. */
  #compose: string | undefined;
  /** Why the start command ended. */
  #ended: string | undefined;

  constructor(profile: Profile, gate: Gate, workspace: Workspace, signal: AbortSignal) {
    this.#profile = profile;
    this.#gate = gate;
    this.#workspace = workspace;
    this.#signal = signal;
  }

  /** `onStep` is told what is being waited for. */
  async start(onStep?: (message: string) => void): Promise<void> {
    const { launch, target_base_url } = this.#profile;
    if (launch.mode !== 'running') {
      if ((await this.#health()).answered) {
        throw new TargetFault(
          `Something already answers at ${target_base_url}. Stop it, or use launch mode "running".`,
        );
      }
      await this.#runAll('build', launch.build, { onCommand: (command) => onStep?.(`Building the app: ${command}`) });
      onStep?.(launch.mode === 'compose' ? 'Building and starting the containers' : 'Starting the app');
      await (launch.mode === 'compose' ? this.#composeUp() : this.#startServer(launch.start ?? ''));
    }
    onStep?.(`Waiting for ${target_base_url}`);
    await this.#untilHealthy();
    // A seed commonly drops what is there first.
    if (launch.mode !== 'running' || this.#gate.policy.mode.stateChanging)
      await this.#runAll('seed', launch.seed, { onCommand: (command) => onStep?.(`Seeding the app: ${command}`) });
  }

  /** A cancel does not cut it short, which could leave the data half reset. */
  async reset(): Promise<void> {
    await this.#runAll('reset', this.#profile.launch.reset, { cleanup: true });
    if (!this.#signal.aborted) await this.#untilHealthy();
  }

  async stop(): Promise<void> {
    if (this.#server) {
      const server = this.#server;
      server.kill('SIGTERM');
      const timer = setTimeout(() => server.kill(), STOP_GRACE_MS);
      await server.exited;
      clearTimeout(timer);
    }
    if (this.#compose) {
      this.count('stop', 'docker compose down');
      await this.#workspace.run('docker compose down', `${this.#compose} down --remove-orphans`, { cleanup: true });
    }
  }

  count(step: string, command: string): void {
    const key = `${step}: ${command}`;
    this.ran.set(key, (this.ran.get(key) ?? 0) + 1);
  }

  async #runAll(
    step: string,
    commands: string[],
    { onCommand, ...options }: { cleanup?: boolean; onCommand?(command: string): void } = {},
  ): Promise<void> {
    for (const [index, command] of commands.entries()) {
      this.count(step, command);
      onCommand?.(command);
      await this.#workspace.run(`launch.${step}[${index}]`, command, options);
    }
  }

  async #startServer(command: string): Promise<void> {
    this.count('start', command);
    const server = await this.#workspace.start(command);
    const outputs = [server.process.stdout, server.process.stderr].map((stream) => collectTail(stream, 8192));
    this.#server = server;
    void server.exited.then(({ exitCode, signal }) => {
      const output = this.#workspace.quote(outputs.map((tail) => tail()).join(''));
      this.#ended = `launch.start ended with ${signal ?? `exit code ${exitCode}`}; it must stay in the foreground. ${output}`;
    });
  }

  async #composeUp(): Promise<void> {
    const file = this.#profile.launch.compose_file;
    const fileOption = file ? ` --file '${file.replaceAll("'", `'\\''`)}'` : '';
    // A project name of its own, so that `down` never touches the operator's containers.
    this.#compose = `docker compose --project-name assayer-${randomBytes(4).toString('hex')}${fileOption}`;
    this.count('start', 'docker compose up --build');
    await this.#workspace.run('docker compose up', `${this.#compose} up --build --detach`);
  }

  async #untilHealthy(): Promise<void> {
    const { mode, ready_timeout_ms } = this.#profile.launch;
    // An app that should be up already gets a moment, not the time that a cold start needs.
    const deadline = Date.now() + (mode === 'running' ? Math.min(ready_timeout_ms, 2000) : ready_timeout_ms);
    for (let pause = 50; ; pause = Math.min(pause * 2, LONGEST_POLL_MS)) {
      const { problem } = await this.#health();
      if (this.#ended) throw new TargetFault(this.#ended.trim());
      if (problem === null) return;
      if (Date.now() >= deadline) throw new TargetFault(`The target is not healthy. ${problem}`);
      await sleep(pause, undefined, { signal: this.#signal });
    }
  }

  async #health(): Promise<{ answered: boolean; problem: string | null }> {
    const { launch, target_base_url } = this.#profile;
    const url = new URL(launch.health ?? '', target_base_url);
    try {
      const { status } = await this.#gate.send(
        { method: 'GET', url: url.href },
        { purpose: 'health', role: ANONYMOUS },
      );
      // Without a health route, any answer that is not a gateway's excuse shows that the app is up.
      const healthy = launch.health ? status < 400 : status < 502 || status > 504;
      return { answered: true, problem: healthy ? null : `${url.pathname} answered ${status}.` };
    } catch (error) {
      if (error instanceof TargetFault) return { answered: false, problem: error.message };
      throw error;
    }
  }
}
