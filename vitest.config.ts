import { defineConfig } from 'vitest/config'

// The install tests need the package registry, so they run apart: `npm run test:install`.
export default defineConfig(({ mode }) => ({
  test: {
    include:
      mode === 'install' ? ['test/install/*.test.ts'] : ['{src,web}/**/*.test.ts', 'test/!(install)/**/*.test.ts'],
    reporters: ['default', './test/harness/skip-reporter.ts'],
    // These only end a hung test. No test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
    maxWorkers: '100%',
  },
}))
