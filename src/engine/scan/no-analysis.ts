// Stands where the solver will be called. It finds nothing, and marks every file so that none looks clean.
import type { FileIR } from '../ir/file.ts';
import type { ScanResult } from '../report/result.ts';
import type { ScanOptions } from './options.ts';

interface AnalysisInput extends Pick<ScanOptions, 'repo' | 'modelDirs' | 'onProgress'> {
  files: FileIR[];
  manifests: Map<string, string>;
  readText: (path: string) => string;
}

interface Analysis extends Pick<ScanResult, 'findings' | 'rules' | 'routes'> {
  limitHits: { path: string; code: string; message: string }[];
}

export function analyse({ files }: AnalysisInput): Analysis {
  const limitHits = files.map(({ path }) => ({
    path,
    code: 'no_analysis',
    message: 'Parsed, but no flows were traced.',
  }));
  return { findings: [], rules: [], routes: [], limitHits };
}
