// The layout of a live bundle's proof. Users keep bundles, but each carries the program that reads its own proof.
import type { Profile } from '../../contract/profile.ts';
import type { Hypothesis, Surface } from '../../contract/surface.ts';

export const PROOF_FILE = 'proof.json';
export const PROVER_FILE = 'prove.cjs';
/** What the prover exits with when the flaw is gone. Not 1, which a crash of Node gives too. */
export const EXIT_FIXED = 10;

export interface BundledProof {
  format: 1;
  finding_id: string;
  /** With `env:` references in place of secrets. */
  profile: Profile;
  surface: Surface;
  hypotheses: Hypothesis[];
}
