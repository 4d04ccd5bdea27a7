import { startRecording } from '../app/pentest/record.ts';
import { plural } from '../formats/words.ts';
import { configOf } from './live-flags.ts';
import { checkOutput, writeOutput } from './output.ts';
import { untilSignal } from './signals.ts';

interface RecordFlags {
  target: string;
  output: string;
  port: number;
  config?: string;
}

export async function record(flags: RecordFlags): Promise<void> {
  // A recording takes work to make again.
  checkOutput(flags, () => false);
  const session = await startRecording(flags.target, flags.port, await configOf(flags));
  const stopped = untilSignal(async () => {
    const { har, kept, dropped } = await session.finish();
    if (kept === 0) throw new Error(`The app accepted no request through ${session.url}, so nothing was written.`);
    await writeOutput(flags, har);
    const lost = dropped > 0 ? ` The file was full, so ${dropped} more were left out.` : '';
    process.stdout.write(
      `Wrote ${plural(kept, 'request')} to ${flags.output}.${lost} Give it to assayer pentest with --seed.\n`,
    );
  });
  process.stdout.write(`Recording at ${session.url}. Point your tests or browser there, and press Ctrl-C when done.\n`);
  await stopped;
}
