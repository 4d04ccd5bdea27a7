import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,test,bench,ui}/**/*.test.ts'],
    exclude: ['**/fixtures/**', '**/node_modules/**'],
    // Much of a test's time is spent waiting for a child process.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    // Tests start real daemons and scan processes; these bound a hang and say nothing about speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
