import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { defineConfig } from 'vitest/config'
import { BaseSequencer } from 'vitest/node'

const SYSTEM_FOLDERS = ['bench', 'browser', 'conformance', 'deploy', 'faults']

const quickTests = ['src', 'web', 'test']
  .flatMap((root) => readdirSync(root, { recursive: true }).map((path) => `${root}/${path}`.replaceAll('\\', '/')))
  .filter((path) => path.endsWith('.test.ts'))
  .filter((path) => ![...SYSTEM_FOLDERS, 'cluster', 'install'].some((folder) => path.startsWith(`test/${folder}/`)))

// Whatever opens a platform or a server through the harness runs in both profiles, unless its name says otherwise.
const opensPlatform = (path) =>
  /harness\/(server|platform|jobs|installation|link-regions|oidc)\.ts/.test(readFileSync(path, 'utf8'))
const embeddedTests = quickTests.filter((path) => !/\.(scaled|citus)\.test\.ts$/.test(path))
const scaledTests = quickTests.filter((path) => opensPlatform(path) && !/\.(embedded|citus)\.test\.ts$/.test(path))
const citusTests = [
  ...scaledTests.filter((path) => readFileSync(path, 'utf8').includes('harness/server.ts')),
  ...quickTests.filter((path) => path.endsWith('.citus.test.ts')),
]

/** All that stands directly on Redis. */
const redisTests = [
  'src/platform/{cache,pools,pubsub,limits,sorted-sets}/*.test.ts',
  'src/platform/jobs/{jobs,bull-runner.scaled}.test.ts',
  'src/app/bull-board.scaled.test.ts',
]

const project = (name, include, more = {}) => ({
  test: {
    name,
    include,
    // Loading the server anew for each file would cost more than most files' tests.
    isolate: false,
    // These only end a hung test. No test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
    ...more,
  },
})

const onServices = (...setupFiles) => ({
  globalSetup: './test/harness/services/shared.ts',
  setupFiles: ['./test/harness/services/require.ts', ...setupFiles],
})

function projectsFor(mode) {
  // These need the package registry, so they run only when asked for.
  if (mode === 'install') return [project('install', ['test/install/*.test.ts'])]
  // It writes the current version's fixture.
  if (mode === 'fixture') return [project('fixture', ['test/releases/make-fixture.ts'])]
  if (mode === 'redis')
    return ['redis-sentinel', 'redis-cluster', 'valkey'].map((name) => project(name, redisTests, onServices()))
  // These take the whole machine.
  if (mode.startsWith('faults-')) {
    return [project('faults', ['test/faults/**/*.faults.ts'], { provide: { form: mode.slice('faults-'.length) } })]
  }
  if (mode !== 'citus') {
    return [
      project('embedded', embeddedTests),
      project('scaled', scaledTests, onServices('./test/sharding/watch-queries.ts')),
      project('system', [`test/{${SYSTEM_FOLDERS}}/**/*.test.ts`]),
      project('cluster', ['test/cluster/**/*.test.ts'], onServices()),
    ]
  }
  if (process.env.TOKIBA_TEST_CITUS_URL) return [project('citus', citusTests, onServices())]
  console.error(
    'These tests need a Citus cluster with two or more workers. Set TOKIBA_TEST_CITUS_URL to a superuser on its\n' +
      'coordinator, such as postgres://postgres@127.0.0.1:5432/postgres. See docs/sharding.md.',
  )
  process.exit(1)
}

/** Each area's folders under src/modules. */
const COVERED_AREAS = [
  ['accounts'],
  ['judge/grading'],
  ['judge/submissions', 'judge/rejudging', 'judge/ranking'],
  ['judge/scoring', 'judge/contests/board'],
]

function coverageGate() {
  // A pattern that matches no file would pass.
  const moved = COVERED_AREAS.flat().find((folder) => !existsSync(`src/modules/${folder}`))
  if (moved) throw new Error(`The coverage gate names src/modules/${moved}, which is not there`)
  const patterns = COVERED_AREAS.map(
    (folders) => `src/modules/${folders.length > 1 ? `{${folders}}` : folders}/**/*.ts`,
  )
  return {
    include: patterns,
    reporter: ['text'],
    thresholds: Object.fromEntries(patterns.map((pattern) => [pattern, { lines: 90 }])),
  }
}

/** Vitest starts a project's largest files first. These are small and long, and would run alone at the end. */
class LongFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => moduleId.includes('/test/permissions/')
    const byProject = new Map()
    for (const file of await super.sort(files))
      byProject.set(file.project, [...(byProject.get(file.project) ?? []), file])
    return [...byProject.values()].flatMap((own) => own.toSorted((a, b) => isLong(b) - isLong(a)))
  }
}

export default defineConfig(({ mode }) => ({
  test: {
    projects: projectsFor(mode),
    reporters: ['default', './test/harness/skip-reporter.ts'],
    coverage: coverageGate(),
    maxWorkers: '100%',
    sequence: { sequencer: LongFirst },
  },
}))
