import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { isLongRun } from './test/support/long-run.ts';
import { postgresObstacle } from './test/support/postgres-server.ts';

const shared = {
  exclude: ['**/fixtures/**', '**/node_modules/**'],
  // A process for each file took a sixth of the suite's time.
  isolate: false,
  // The deepest nesting that is lowered needs about all of the default stack. A scan retries it in a worker.
  execArgv: ['--stack-size=2000'],
  setupFiles: ['test/support/each-file.ts'],
  // Tests start real daemons and scan processes; these bound a hang and say nothing about speed.
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

const SLOW_CONTRACT_TESTS =
  'test/contract/{ai-scan,bundles,faults,imports,pentest,real-findings,replay,repos,retention,scan,setup,triggers}.test.ts';

const everything = {
  ...shared,
  name: 'default',
  include: ['{src,test,bench,ui}/**/*.test.ts'],
  exclude: [...shared.exclude, 'src/store/postgres/**'],
};
const againOnPostgres = {
  ...shared,
  name: 'postgres',
  include: ['{src/store,test/contract}/**/*.test.ts'],
  // The full disk is an SQLite file's.
  exclude: [...shared.exclude, 'test/contract/full-disk.test.ts', ...(isLongRun ? [] : [SLOW_CONTRACT_TESTS])],
  globalSetup: ['test/support/postgres-setup.ts'],
};

if (postgresObstacle) {
  if (process.env.ASSAYER_TEST_NO_SKIP === '1') throw new Error(`${postgresObstacle}, and no skip is allowed.`);
  process.stderr.write(`Skipped the store and contract tests on PostgreSQL: ${postgresObstacle}\n`);
}

export default defineConfig({
  test: {
    // Much of a test's time is spent waiting for a child process.
    maxWorkers: Math.min(availableParallelism() + 2, 8),
    projects: (postgresObstacle ? [everything] : [everything, againOnPostgres]).map((test) => ({ test })),
  },
});
