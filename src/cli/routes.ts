import { renderRoutesText } from '../formats/report-text.ts';
import { printableJson } from '../formats/words.ts';
import type { EngineFlags, OutputFlags } from './flags.ts';
import { checkOutput, formatOf, textOptions, writeOutput } from './output.ts';
import { runLocalScan } from './run-local-scan.ts';

export async function routes(paths: string[], flags: EngineFlags & OutputFlags): Promise<void> {
  checkOutput(flags);
  const report = await runLocalScan({ paths }, flags);
  const { format_version, tool, repos, files } = report;
  const text =
    formatOf(flags) === 'json'
      ? printableJson({ format_version, tool, repos, routes: report.routes, files })
      : renderRoutesText(report, textOptions(flags));
  await writeOutput(flags, text);
}
