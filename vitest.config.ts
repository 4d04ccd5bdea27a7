import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,test,bench,ui}/**/*.test.ts'],
    exclude: ['**/fixtures/**', '**/node_modules/**'],
    // Tests start real daemons and scan processes; these bound a hang and say nothing about speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
