// What a kind of flaw states about itself. To add one, write its file in flows/ or checks/, list it in ../kinds.ts or
// ../check-kinds.ts, and name it in a model. Findings, `assayer explain` and docs/rules.md all take their words from it.

export type Severity = 'Low' | 'Medium' | 'High' | 'Critical';
export type SourceKind = 'remote' | 'archive' | 'browser' | 'stored' | 'reply' | 'library';

/** One small file, before and after the fix. A test scans both: `bad` must be reported, and `good` must be clean. */
export interface Example {
  file: string;
  bad: string;
  good: string;
  /** For a kind that no built-in model reports. */
  model?: string;
  /** For a kind that the file alone does not show. Its own tests scan the example with that. */
  needs?: 'advisories' | 'history';
}

export interface KindInfo {
  title: string;
  cwe: number;
  severity: Severity;
  /** What is wrong, in one sentence. */
  description: string;
  /** How it is abused, or what that costs. */
  why: string;
  /** A library's model may have more exact advice. */
  remediation: string;
  example: Example;
}

export interface FlowKindInfo extends KindInfo {
  /** Completes "… reaches". */
  sink: string;
  /** The kinds of input that can cause it. */
  inputs: SourceKind[];
  /** An attack needs one character of each of these sets, so text that lacks a whole set is harmless. */
  needs: string[];
}
