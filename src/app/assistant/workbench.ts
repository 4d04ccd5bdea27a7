// What a coding assistant may do, and what it has seen. The operator fixes the folders, the app and the mode at start.
import type { FlowAnswer, ProofAnswer, RetestAnswer, RoutesAnswer, ScanAnswer } from '../../contract/assistant.ts';
import type { Report, ReportFinding } from '../../formats/report.ts';
import { Semaphore } from '../../platform/semaphore.ts';
import { buildReport, type LocalScan } from '../local-scan/build-report.ts';
import { resolveTargets } from '../local-scan/targets.ts';
import { type LocalPentest, loadProfile } from '../pentest/local-pentest.ts';
import type { SessionOptions } from '../session/messages.ts';
import { Session } from '../session/session.ts';
import { type FindingChoice, flowAnswer, lineOf, routesAnswer, scanAnswer, type Window } from './answers.ts';
import { combine, compareLocalScans, findingsAdded, judgeSource } from './judge-fix.ts';
import { type LiveProof, proveAgain, proveFinding } from './live-proof.ts';

const MAX_NEW_FINDINGS = 20;

export type LiveSettings = Pick<LocalPentest, 'profileFile' | 'targetUrl' | 'request' | 'config'>;
type Live = LiveSettings & Pick<LocalPentest, 'profile'>;

interface Look {
  scan: LocalScan;
  /** With every finding, hidden ones included. */
  report: Report;
}

interface Sighting extends Look {
  finding: ReportFinding;
}

export class Workbench {
  readonly #settings: SessionOptions;
  readonly #session: Session;
  readonly #live: Live | undefined;
  /** Each finding as the last scan that saw it had it, so that it can be retested once it is gone. */
  readonly #seen = new Map<string, Sighting>();
  readonly #proofs = new Map<string, LiveProof>();
  /** Two at once would launch the app twice on one port. */
  readonly #turn = new Semaphore(1);

  private constructor(settings: SessionOptions, live: Live | undefined) {
    this.#settings = settings;
    this.#session = new Session(settings);
    this.#live = live;
  }

  /** The profile is read here, once: it holds commands and addresses, and the assistant can edit its file. */
  static async open(settings: SessionOptions, live?: LiveSettings): Promise<Workbench> {
    resolveTargets(settings.paths);
    return new Workbench(settings, live && { ...live, profile: await loadProfile(live) });
  }

  get canProve(): boolean {
    return this.#live !== undefined;
  }

  scan(choice: FindingChoice, signal: AbortSignal): Promise<ScanAnswer> {
    return this.#turn.run(async () => scanAnswer((await this.#scan(signal)).report, choice), signal);
  }

  routes(window: Window, signal: AbortSignal): Promise<RoutesAnswer> {
    return this.#turn.run(async () => routesAnswer((await this.#scan(signal)).report, window), signal);
  }

  readFlow(id: string, signal: AbortSignal): Promise<FlowAnswer> {
    return this.#turn.run(async () => {
      const { report, finding } = await this.#current(id, signal);
      return flowAnswer(report, finding);
    }, signal);
  }

  prove(id: string, signal: AbortSignal): Promise<ProofAnswer> {
    return this.#turn.run(async () => {
      const { report } = await this.#current(id, signal);
      const { answer, proof } = await proveFinding(this.#pentestOf(report, signal), id);
      if (proof) this.#proofs.set(id, proof);
      return answer;
    }, signal);
  }

  retest(id: string, signal: AbortSignal): Promise<RetestAnswer> {
    return this.#turn.run(async () => {
      const before = this.#seen.get(id) ?? (await this.#current(id, signal));
      const { scan, report } = await this.#scan(signal);
      const changes = compareLocalScans(before.scan, scan);
      const source = judgeSource(before.finding, changes, report);
      const proof = this.#proofs.get(id);
      return {
        ...(proof ? combine(source, await proveAgain(this.#pentestOf(report, signal), proof)) : source),
        checked: proof ? ['source', 'live'] : ['source'],
        new_findings: findingsAdded(changes)
          .slice(0, MAX_NEW_FINDINGS)
          .map((finding) => lineOf(report, finding)),
      };
    }, signal);
  }

  /** Resolves once the work in hand, and so any app that it launched, has ended. */
  async close(): Promise<void> {
    await this.#session.close();
    await this.#turn.run(async () => {});
  }

  async #scan(signal: AbortSignal): Promise<Look> {
    const scan = await this.#session.scan({ signal });
    const report = buildReport(scan, { includeQuarantine: true, includeSuppressed: true });
    for (const finding of report.findings) this.#seen.set(finding.id, { finding, scan, report });
    return { scan, report };
  }

  async #current(id: string, signal: AbortSignal): Promise<Sighting> {
    const { report } = await this.#scan(signal);
    const sighting = this.#seen.get(id);
    if (sighting?.report === report) return sighting;
    throw new Error(
      sighting
        ? `The code no longer shows ${id}. Call retest to learn whether it is fixed.`
        : `No scan of this server has seen ${id}. Call scan before you edit, and use an id that it gives.`,
    );
  }

  #pentestOf(report: Report, signal: AbortSignal): LocalPentest {
    if (!this.#live) throw new Error('The server was started without --target or --profile.');
    return { ...this.#live, paths: this.#settings.paths, signal, scan: async () => report };
  }
}
