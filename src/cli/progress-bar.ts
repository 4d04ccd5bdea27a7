import type { LocalProgress } from '../app/local-scan/local-scan.ts';
import { shorten, visible } from '../formats/words.ts';

const BAR_WIDTH = 24;
const REDRAW_MS = 80;
const CLEAR_LINE = '\r\x1b[2K';

type Progress = Omit<LocalProgress, 'phase'> & { phase: LocalProgress['phase'] | 'download' | 'read' };

const PHASES: Record<Progress['phase'], string> = {
  download: 'Downloading',
  read: 'Reading',
  discover: 'Listing files',
  parse: 'Parsing',
  resolve: 'Linking',
  analyse: 'Tracing flows',
  report: 'Reporting',
};

export interface ProgressBar {
  update(progress: Progress): void;
  clear(): void;
}

/** One line that redraws itself on a terminal, and nothing anywhere else. */
export function progressBar(stream: Pick<NodeJS.WriteStream, 'isTTY' | 'columns' | 'write'>): ProgressBar {
  const live = stream.isTTY && process.env.TERM !== 'dumb';
  let drawn: { phase: string; at: number } | null = null;
  return {
    update({ subject, phase, done, total }) {
      if (!live || (drawn?.phase === phase && performance.now() - drawn.at < REDRAW_MS)) return;
      drawn = { phase, at: performance.now() };
      const filled = total > 0 ? Math.min(Math.round((done / total) * BAR_WIDTH), BAR_WIDTH) : 0;
      const bar = '█'.repeat(filled).padEnd(BAR_WIDTH, '░');
      const line = `${PHASES[phase].padEnd(13)} ${bar} ${total > 0 ? `${done}/${total}  ` : ''}${visible(subject)}`;
      stream.write(CLEAR_LINE + shorten(line, (stream.columns || 80) - 1));
    },
    clear() {
      if (drawn) stream.write(CLEAR_LINE);
      drawn = null;
    },
  };
}
