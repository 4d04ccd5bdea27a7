// A scan is a few seconds of mostly lukewarm code. Node 20's defaults suit a server: on two cores, its optimiser
// took a quarter of a scan's processor time, and more of a small one's. These settings change speed and memory alone.
import { setFlagsFromString } from 'node:v8';

/** By the bytes of source to be worked on. */
export type Workload = 'brief' | 'usual' | 'huge';

export const workloadOf = (bytes: number): Workload =>
  bytes <= 100 * 1024 ? 'brief' : bytes <= 32 * 1024 * 1024 ? 'usual' : 'huge';

const CHEAP_OPTIMISER = [
  '--always-sparkplug',
  '--interrupt-budget=250000',
  '--no-turbo-inlining',
  '--no-turbo-escape',
  '--no-turbo-load-elimination',
  '--no-turbo-store-elimination',
  '--no-turbo-loop-peeling',
  '--no-turbo-loop-variable',
  '--no-turbo-splitting',
  '--no-use-osr',
  '--no-flush-bytecode',
  '--no-allocation-site-pretenuring',
];
const FLAGS: Record<Workload, string[]> = {
  // It is done before the optimiser is, and the process would wait for that to exit.
  brief: ['--interrupt-budget=2000000', '--no-use-osr', '--wasm-tiering-budget=300000000'],
  // The cores are busy, so a collection that waits for helper threads only takes longer.
  usual: [...CHEAP_OPTIMISER, '--heap-growing-percent=300', '--no-parallel-scavenge'],
  // It repays the whole optimiser, which a brief lowering has turned down. Memory is what it would run out of.
  huge: ['--interrupt-budget=67584', '--use-osr', '--heap-growing-percent=35'],
};

/** Holds for the whole process. Later versions of V8 have a middle tier for such code, and other flags. */
export function tuneRuntime(workload: Workload): void {
  if (!process.versions.v8.startsWith('11.')) return;
  for (const flag of FLAGS[workload]) setFlagsFromString(flag);
}
