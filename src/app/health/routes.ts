import { hostname } from 'node:os'
import { toTime } from '../../contracts/common.ts'
import { Health, type HealthPart } from '../../contracts/health.ts'
import type { JobsOverview } from '../../contracts/jobs.ts'
import { readBackupStatus } from '../../platform/backup/status.ts'
import { SECOND_MS } from '../../platform/clock.ts'
import type { Api } from '../../platform/http/api.ts'
import type { App } from '../app.ts'
import { assessBackup } from './backup.ts'
import { type Probe, watchPart, worstOf } from './findings.ts'
import { probeDatabase, probeDisks, probeFiles, probeRedis, probeReplicas } from './stores.ts'
import { assessJudge, assessLanguages, assessProcesses, assessQueues } from './work.ts'

/** Longer than a replica is given to catch up. */
const PROBE_LIMIT_MS = 15 * SECOND_MS

function probesOf(app: App, describeJobs: () => Promise<JobsOverview>): Partial<Record<HealthPart['name'], Probe>> {
  const { platform } = app
  const { judge } = app.modules
  return {
    queues: () => describeJobs().then(assessQueues),
    processes: () => describeJobs().then(assessProcesses),
    ...(judge && {
      judge: async () => assessJudge(await judge.context.capacity()),
      languages: async () => assessLanguages(await judge.context.capacity()),
    }),
    database: () => probeDatabase(platform),
    replicas: () => probeReplicas(platform),
    redis: () => probeRedis(platform),
    files: () => probeFiles(platform),
    disk: () => probeDisks(platform),
    async backup() {
      const now = platform.clock.now()
      return assessBackup(await readBackupStatus(platform.settings, now), now)
    },
  }
}

export function healthRoutes(api: Api, app: App, describeJobs: () => Promise<JobsOverview>): void {
  let counting: Promise<JobsOverview> | undefined
  // Two parts read it, and counting a long queue is not cheap.
  const jobs = (): Promise<JobsOverview> => (counting ??= describeJobs().finally(() => (counting = undefined)))
  const watches = Object.entries(probesOf(app, jobs)).map(([name, probe]) =>
    watchPart(name as HealthPart['name'], probe, PROBE_LIMIT_MS),
  )

  api.get(
    '/admin/health',
    {
      config: { access: 'admin' },
      schema: {
        summary: 'The state of the queues, workers, languages, stores, disks and backups',
        description: 'It answers 200 whatever it finds. A balancer should ask `/readyz` instead.',
        response: { 200: Health },
      },
    },
    async () => {
      const parts = await Promise.all(watches.map((watch) => watch()))
      return { status: worstOf(parts), host: hostname(), checked_at: toTime(app.platform.clock.now()), parts }
    },
  )
}
