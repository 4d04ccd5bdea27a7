// The one interface of oracles and business-logic templates.
import type { BusinessLogicTemplate } from '../../contract/business-logic.ts';
import type { Severity } from '../../contract/finding.ts';
import type { Verdict } from '../../contract/pentest.ts';
import type { Profile } from '../../contract/profile.ts';
import type { Endpoint, Input, View } from '../../contract/surface.ts';
import type { Intent } from '../../target/policy.ts';
import type { Trial } from './trial.ts';

/** What a check may look at when it proposes. Proposing sends nothing. */
export interface Known {
  endpoints: Endpoint[];
  views?: View[];
  profile: Profile;
  publicKeys?: string[];
}

export interface Proposal {
  endpoint: Endpoint;
  input?: Input;
  /** Findings elsewhere that a proof would verify, such as the page that shows a stored value. */
  findingIds?: string[];
}

/** Why a template could not bind. */
export interface Unbound {
  skip: string;
}

export interface Outcome {
  status: Verdict;
  reason: string;
  /** The proof took exploit mode, though its check as a whole does not. */
  needsExploit?: boolean;
  /** Inconclusive after probes that showed nothing, so it may be that they never reached the handler. */
  wasSilent?: boolean;
  /** The static findings that the proof verifies, where only the proof could tell. */
  findingIds?: string[];
}

export interface Check {
  id: string;
  /** The kind of flaw, as the static engine names it. */
  cap: string;
  cwe: number;
  title: string;
  severity: Severity;
  remediation: string;
  needs?: 'exploit' | 'state_changing';
  /** Where the check uses its route otherwise than by probing it. */
  intent?: Partial<Intent>;
  /** The most requests that one candidate may take on an app without this flaw, its baseline included. */
  budget: number;
  propose(known: Known): (Proposal | Unbound)[];
  prove(trial: Trial): Promise<Outcome>;
}

export interface Template extends Check {
  template: Pick<
    BusinessLogicTemplate,
    | 'version'
    | 'category'
    | 'required_roles'
    | 'seed_data_description'
    | 'supported_route_patterns'
    | 'oracle_description'
  >;
}

/** Ends an attempt as `Inconclusive`, from any depth. */
export class Undecided extends Error {}

/** Ends an attempt as `Skipped`: going on could do harm. */
export class Withheld extends Error {}

export function confirmed(reason: string): Outcome {
  return { status: 'Confirmed', reason };
}

export function refuted(reason: string): Outcome {
  return { status: 'Refuted', reason };
}

export function inconclusive(reason: string): Outcome {
  return { status: 'Inconclusive', reason };
}

/** For a `catch`, where another oracle may still decide. */
export function asInconclusive(error: unknown): Outcome {
  if (error instanceof Undecided) return inconclusive(error.message);
  throw error;
}

export const NOT_REPEATED = inconclusive('The effect showed once, but a repeat did not agree.');

/** Judges a scenario that holds its own control and fresh markers: it must show the flaw twice. */
export async function twice(scenario: () => Promise<boolean>, proof: string, disproof: string): Promise<Outcome> {
  if (!(await scenario())) return refuted(disproof);
  return (await scenario()) ? confirmed(proof) : NOT_REPEATED;
}

/** Returns `value`, or ends the attempt with the reason that it is missing. */
export function needed<Value>(value: Value | undefined | null | false, reason: string): Value {
  if (value === undefined || value === null || value === false) throw new Undecided(reason);
  return value;
}
