import { renderAccessText, renderRoutesText } from '../formats/report-text.ts';
import { printableJson } from '../formats/words.ts';
import type { EngineFlags, OutputFlags } from './flags.ts';
import { checkOutput, formatOf, textOptions, writeOutput } from './output.ts';
import { runLocalScan } from './run-local-scan.ts';

type Flags = EngineFlags & OutputFlags;

async function listRoutes(paths: string[], flags: Flags, render: typeof renderRoutesText): Promise<void> {
  checkOutput(flags);
  const report = await runLocalScan({ paths }, flags);
  const { format_version, tool, repos, files } = report;
  const text =
    formatOf(flags) === 'json'
      ? printableJson({ format_version, tool, repos, routes: report.routes, files })
      : render(report, textOptions(flags));
  await writeOutput(flags, text);
}

export const routes = (paths: string[], flags: Flags): Promise<void> => listRoutes(paths, flags, renderRoutesText);
export const access = (paths: string[], flags: Flags): Promise<void> => listRoutes(paths, flags, renderAccessText);
