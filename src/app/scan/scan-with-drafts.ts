// A model's draft may only add findings. Describing a library also ends the analyser's guesses about it, and input no
// longer passes through a call that is named a sink, so a draft's scan is added to a plain one and never replaces it.
import type { ScanFinding, ScanResult } from '../../engine/report/result.ts';
import type { ScanOptions } from '../../engine/scan/options.ts';
import { scanTree } from '../../engine/scan/scan.ts';
import { draftsSlotOf } from './scan-cache.ts';

const CONFIDENCES = ['Low', 'Medium', 'High'];

function inReportOrder(a: ScanFinding, b: ScanFinding): number {
  return Number(a.path > b.path) - Number(a.path < b.path) || a.line - b.line || a.column - b.column;
}

export async function scanWithDrafts(options: ScanOptions, draftsDir: string | undefined): Promise<ScanResult> {
  const plain = await scanTree(options);
  if (draftsDir === undefined) return plain;
  const modelDirs = [...(options.modelDirs ?? []), draftsDir];
  const drafted = await scanTree({ ...options, modelDirs, cacheSlot: draftsSlotOf(options.repo) });

  const findings = new Map(plain.findings.map((finding) => [finding.id, finding]));
  for (const finding of drafted.findings) {
    const known = findings.get(finding.id);
    if (!known) findings.set(finding.id, finding);
    else if (CONFIDENCES.indexOf(finding.confidence) > CONFIDENCES.indexOf(known.confidence))
      findings.set(finding.id, { ...known, confidence: finding.confidence });
  }
  // A file counts as analysed only if both scans did that, or a finding in it could close unseen.
  const gaps = new Map(drafted.files.filter(({ status }) => status !== 'analysed').map((file) => [file.path, file]));
  return {
    ...plain,
    findings: [...findings.values()].sort(inReportOrder),
    rules: [...new Map([...plain.rules, ...drafted.rules].map((rule) => [rule.id, rule])).values()],
    files: plain.files.map((file) => (file.status === 'analysed' && gaps.get(file.path)) || file),
    ...(drafted.unknown_calls && { unknown_calls: drafted.unknown_calls }),
  };
}
