import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/vscode/**'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Grammars compile once per process instead of once per test file.
    isolate: false,
    // By default one core is left free, which on two cores halves the speed.
    maxWorkers: '100%',
  },
});
