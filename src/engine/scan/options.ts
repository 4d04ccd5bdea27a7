import type { FileReport, ScanRoute } from '../report/result.ts';
import type { Resident } from './resident.ts';
import type { RepoSettings } from './settings/settings.ts';

export interface ScanProgress {
  phase: 'discover' | 'parse' | 'resolve' | 'analyse' | 'report';
  done: number;
  total: number;
}

/** The commit that a change is held against. The change cannot hide code from the scan that this would not. */
export interface Base {
  /** The text of each .gitignore and .assayerignore, by path. */
  ignoreFiles: Map<string, string>;
  /** What the scan of it did with each file. */
  files: FileReport[];
  routes: ScanRoute[];
}

/** The user's say on tests. */
export interface TestChoice {
  /** Also follow flows in test code. */
  analyse?: boolean | undefined;
  /** More files that are tests, as lines of a .gitignore file. */
  files?: string[] | undefined;
}

export interface ScanOptions {
  /** A folder, or one file. */
  root: string;
  /** Scan only these files of the folder, given relative to it with `/`. */
  files?: string[];
  base?: Base;
  /** The folder holds the files of a commit and nothing else, so each counts as tracked. */
  isExport?: boolean;
  /** It is the base of a change. Its results are cached beside those of the change, and not in their place. */
  isBase?: boolean;
  /** Enters finding ids, so that the same code in two repos gives two findings. */
  repo: string;
  /** Folders of extra library models. */
  modelDirs?: string[];
  tests?: TestChoice;
  /** In place of those in the root's .assayer.toml. */
  settings?: RepoSettings;
  /** Also say where each route's code and each call into an unknown library stands. */
  outline?: boolean;
  /** An advisory database, or a folder of OSV records. Without it, dependencies are not checked. */
  advisories?: string;
  /** Also list every package. */
  packages?: boolean;
  /** Also search past commits for secrets: all that lead to HEAD, or those that do not lead to `since`. */
  history?: { since?: string };
  /** Threads at work at once; the number of cores by default. */
  jobs?: number;
  /** Where lowered files and results are kept; no cache when absent. */
  cacheDir?: string;
  /** Scans with one slot reuse each other's lowered files; `repo` by default. */
  cacheSlot?: string;
  /** Keeps more between scans than the cache does, in memory. */
  resident?: Resident;
  onProgress?: (progress: ScanProgress) => void;
}
