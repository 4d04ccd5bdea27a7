import type { ScanResult } from '../engine/report/result.ts';

/** A repo and what the static scan made of it. */
export interface ScannedRepo {
  name: string;
  root: string;
  result: Pick<ScanResult, 'findings' | 'routes' | 'files' | 'manifests'>;
}
