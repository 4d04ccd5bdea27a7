import { recheckBundle } from '../app/bundles/recheck.ts';
import { visible } from '../formats/words.ts';

export async function reproduce(folder: string): Promise<void> {
  const { exitCode, message } = await recheckBundle(folder);
  process.stdout.write(`${visible(message)}\n`);
  process.exitCode = exitCode;
}
