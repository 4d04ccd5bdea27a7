// `assayer scan --watch`: reports again whenever the result changes, until it is interrupted.
import { buildReport } from '../app/local-scan/build-report.ts';
import type { LocalScanOptions } from '../app/local-scan/local-scan.ts';
import { isInside } from '../app/local-scan/targets.ts';
import { Follower } from '../app/session/follower.ts';
import { visible } from '../formats/words.ts';
import { printReport } from './deliver-report.ts';
import type { EngineFlags, ReportFlags } from './flags.ts';
import { progressBar } from './progress-bar.ts';
import { scanOptionsOf } from './run-local-scan.ts';
import { untilSignal } from './signals.ts';

export async function watch(options: LocalScanOptions, flags: EngineFlags & ReportFlags): Promise<void> {
  const { output } = flags;
  if (output !== undefined && options.paths.some((path) => isInside(path, output)))
    throw new Error(`--watch would scan its own report. Put ${output} outside the scanned folders.`);
  const bar = progressBar(process.stderr);
  const say = (message: string): void => {
    bar.clear();
    process.stderr.write(`${message.split('\n').map(visible).join('\n')}\n`);
  };
  let shown = '';
  const isNews = (outcome: string): boolean => {
    const isSame = outcome === shown;
    shown = outcome;
    return !isSame;
  };
  const follower = new Follower(scanOptionsOf(options, flags), {
    onProgress: bar.update,
    async onScan(scan) {
      bar.clear();
      const report = buildReport(scan, flags);
      if (!isNews(JSON.stringify(report))) return;
      await printReport(report, flags);
      say('Watching for changes. Ctrl-C ends it.');
    },
    onFailure(message) {
      bar.clear();
      if (isNews(message)) say(`assayer: ${message}`);
    },
    onWarning: say,
  });
  await untilSignal(() => follower.close());
}
