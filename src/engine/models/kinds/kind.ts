// What a kind of flaw states about itself. To add one, write its file in flows/ or checks/, list it in ../kinds.ts or
// ../check-kinds.ts, and name it in a model. Findings, `assayer explain` and docs/rules.md all take their words from it.

export type Severity = 'Low' | 'Medium' | 'High' | 'Critical';
export type SourceKind = 'remote' | 'archive' | 'browser' | 'message' | 'stored' | 'reply' | 'library';
export type TextName = 'sql' | 'shell' | 'code' | 'xpath' | 'html' | 'path' | 'redirect' | 'request';

/** One small file, before and after the fix. A test scans both: `bad` must be reported, and `good` must be clean. */
export interface Example {
  file: string;
  bad: string;
  good: string;
  /** For a kind that no built-in model reports. */
  model?: string;
  /** The kind is about what a whole repo lacks, so the example is one by itself. */
  isWholeRepo?: true;
  /** For a kind that the file alone does not show. Its own tests scan the example with that. */
  needs?: 'advisories' | 'history' | 'since';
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
  /** Stored data counts too, where it is a column that a route takes from its caller. */
  byWrittenColumn?: true;
  /**
   * The domain in taint/domains that judges its text by where the text stands. Or else the sets that an attack needs
   * one character of each of, so that text which lacks a whole set is harmless.
   */
  text: TextName | { needs: string[] };
}
