import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{src,test,web}/**/*.test.ts'],
    reporters: ['default', './test/harness/skip-reporter.ts'],
    // These only end a hung test. No test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
    maxWorkers: '100%',
  },
})
