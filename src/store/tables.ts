import type { Candidate } from '../contract/candidate.ts';
import type { Chain } from '../contract/chain.ts';
import type { RouteCoverage } from '../contract/coverage.ts';
import type { FindingStatus, Origin, TriageState } from '../contract/finding.ts';
import type { VerificationAttempt, Vulnerability } from '../contract/pentest.ts';
import type { Project } from '../contract/project.ts';
import type { Repo } from '../contract/repo.ts';
import type { Run, RunRepo } from '../contract/run.ts';
import type { HistoryEntry } from '../contract/triage.ts';
import type { AiTables } from './ai-tables.ts';

export type Flag = 0 | 1;

export function flag(value: unknown): Flag {
  return value ? 1 : 0;
}

/** The facts from which a finding's status follows. */
export interface FindingState {
  triage_state: TriageState;
  /** A scan that analysed its file no longer saw it. */
  gone: Flag;
  /** It has a live proof. */
  verified: Flag;
  /** It is past quarantine: confident enough, promoted or proved. */
  admitted: Flag;
  /** An ignore comment covers it. */
  suppressed: Flag;
  /** Other tools' results for it, as a list of `ImportedSource`. */
  sources_json: string | null;
}

export interface FindingRow extends FindingState {
  id: string;
  /** Order of arrival; lists sort by `severity_rank`, then this. */
  seq: number;
  project_id: string;
  repo: string;
  /** The id that its finder gives it now. It differs from `id` once the file has been renamed. */
  finder_id: string;
  rename_key: string | null;
  /** What the next scan is compared with. */
  basis_json: string | null;
  /** The work branch of a local folder on which it was found; null once the main branch has shown it. */
  work_ref: string | null;
  /** Why the last scan could not tell whether it is still there. */
  not_seen: string | null;
  /** 0 while it has been seen only on other branches than its repo's own. */
  tracked: Flag;
  run_id: string;
  /** The run whose view of the finding is the current one. */
  detail_run_id: string;
  detail_hash: string;
  path: string;
  cap: string;
  /** 0 is Critical. */
  severity_rank: number;
  origin: Origin;
  status: FindingStatus;
  triage_note: string | null;
  chain_id: string | null;
  attack_provenance: string | null;
  first_seen: number;
  last_seen: number;
  search_text: string;
}

/** One run's sighting of one finding. */
export interface RunFindingRow {
  run_id: string;
  finding_id: string;
  detail_hash: string;
  severity_rank: number;
  seq: number;
  suppressed: Flag;
  own_branch: Flag;
}

export interface RunChangeRow {
  run_id: string;
  finding_id: string;
  change: 'new' | 'fixed' | 'regressed' | 'not_seen';
}

export interface RunRepoRow extends Omit<RunRepo, 'own_branch' | 'reading' | 'removed'> {
  run_id: string;
  position: number;
  own_branch: Flag;
  /** Null until the scan's result is stored. */
  scan_number: number | null;
  read_json: string | null;
}

/** A file, a route or a list as it was in a stretch of a repo's scans. */
export interface VersionRow {
  project_id: string;
  repo: string;
  kind: 'file' | 'route' | 'list';
  name: string;
  since: number;
  until: number;
  value_json: string;
}

export interface Tables extends AiTables {
  projects: Project;
  repos: Omit<Repo, 'i_own_this' | 'enabled' | 'scan_history'> & {
    folded_name: string;
    enabled: Flag;
    scan_history: Flag;
  };
  /** The packages of each repo's own branch. `digest` is of them all. */
  package_lists: { repo: string; digest: string; gaps_json: string };
  packages: { repo: string; position: number; folded_name: string; detail_json: string };
  runs: Omit<Run, 'repos'>;
  run_repos: RunRepoRow;
  inventory: VersionRow;
  route_coverage: RouteCoverage & { run_id: string };
  counters: { name: string; value: number };
  findings: FindingRow;
  /** Each distinct view of a finding, stored once however many runs saw it so. */
  finding_details: { finding_id: string; hash: string; detail_json: string };
  finding_history: HistoryEntry & { finding_id: string; seq: number };
  run_findings: RunFindingRow;
  /** A run whose sightings are those of `holder_id`. */
  borrowed_sightings: { run_id: string; holder_id: string };
  run_changes: RunChangeRow;
  /** The last report of each tool. */
  imports: { repo: string; tool: string; category: string; run_id: string; digest: string; reply_json: string };
  /** The latest import of each repo. */
  undoable_imports: { run_id: string; repo: string };
  /** What it did to a finding, as `{field: [before, after]}`; null where it made the finding. */
  import_changes: { run_id: string; finding_id: string; changes_json: string | null };
  /** Outgoing webhooks that are not delivered yet. */
  outbox: { id: string; event: string; body: string; attempts: number; due_at: number };
  /** A current chain is one that the repos' latest scans still show. */
  chains: Omit<Chain, 'finding_ids' | 'repos'> & { is_current: Flag };
  /** What chains are joined from, as of the last scan of the repo's own branch. */
  chain_inputs: { repo: string; run_id: string; hop_count: number; inputs_json: string };
  chain_members: { chain_id: string; position: number; finding_id: string; repo: string };
  pentests: {
    run_id: string;
    base_url: string;
    surface_json: string;
    business_logic_json: string | null;
    reach_json: string | null;
    notes_json: string;
  };
  verification_attempts: Pick<VerificationAttempt, 'id' | 'run_id' | 'candidate_id' | 'finding_id' | 'started_at'> & {
    detail_json: string;
  };
  vulnerabilities: Pick<Vulnerability, 'id' | 'project_id' | 'run_id' | 'finding_id' | 'verified_at'> & {
    candidate_id: string;
    /** The check, route and parameter: the same for the same proof in any run. */
    proof_key: string;
    latest: Flag;
    hypothesis_json: string;
    detail_json: string;
  };
  audit_rows: { run_id: string; sequence: number; detail_json: string };
  /** The fields that queries need; the rest of a candidate is in `detail_json`, so a new field needs no migration. */
  candidates: Pick<Candidate, 'id' | 'project_id' | 'run_id' | 'finding_id' | 'source' | 'status' | 'reason'> & {
    detail_json: string;
  };
}
