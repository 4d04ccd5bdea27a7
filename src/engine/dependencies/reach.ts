import type { FindingRoute, FlowStep, Reach } from '../report/result.ts';

/** What shows how near the code comes to one flaw. */
export interface Evidence {
  reach: Reach;
  steps: FlowStep[];
  routes: FindingRoute[];
  /** The function that is called. */
  callee?: string;
  /** The imported package that depends on this one. */
  through?: string;
}

export const NO_EVIDENCE: Evidence = { reach: 'unknown', steps: [], routes: [] };
