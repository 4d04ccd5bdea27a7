import { setTimeout } from 'node:timers/promises';

/** Polls until `check` gives something truthy, and gives that. The limit only bounds a hang. */
export async function waitFor<Value>(what: string, check: () => Value | Promise<Value>, limitMs = 100_000) {
  const deadline = Date.now() + limitMs;
  for (let pause = 5; Date.now() < deadline; pause = Math.min(pause * 1.5, 100)) {
    const value = await check();
    if (value) return value;
    await setTimeout(pause);
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
