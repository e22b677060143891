import type { HealthFinding } from '../../contracts/health.ts'
import type { JobsOverview } from '../../contracts/jobs.ts'
import type { Capacity } from '../../modules/judge/index.ts'
import { MINUTE_MS } from '../../platform/clock.ts'
import { finding } from './findings.ts'

const SLOW_WAIT_MS = 5 * MINUTE_MS
const DISAGREEMENTS = { secret: 'secret_differs', files: 'files_differ', redis: 'redis_differs' } as const

export function assessQueues({ queues }: JobsOverview): HealthFinding[] {
  const findings = queues.map(({ name: queue, waiting, running, unattended, oldest_waiting_ms }) => {
    const waited_ms = oldest_waiting_ms ?? 0
    if (unattended > 0) return finding('failed', 'queue_unattended', { queue, waiting: unattended })
    if (waited_ms > SLOW_WAIT_MS) return finding('warning', 'queue_slow', { queue, waiting, waited_ms })
    return finding('ok', 'queue_moving', { queue, waiting, running })
  })
  const dead = queues.reduce((sum, queue) => sum + queue.dead, 0)
  return dead > 0 ? [...findings, finding('warning', 'dead_letters', { dead })] : findings
}

export function assessProcesses({ processes, disagreements }: JobsOverview): HealthFinding[] {
  const live = processes.filter(({ is_live }) => is_live)
  const servers = live.filter(({ command }) => command === 'serve').length
  const versions = [...new Set(live.map(({ version }) => version))].sort()
  return [
    finding('ok', 'processes_live', { servers, workers: live.length - servers }),
    ...(versions.length > 1 ? [finding('warning', 'versions_differ', { versions: versions.join(', ') })] : []),
    ...disagreements.map(({ code }) => finding('failed', DISAGREEMENTS[code])),
  ]
}

export function assessJudge({ workers }: Capacity): HealthFinding[] {
  if (workers.length === 0) return [finding('failed', 'judge_absent')]
  return workers.map(({ host, abilities }) => {
    if (!abilities) return finding('ok', 'judge_examining', { host })
    const { backend } = abilities.sandbox
    if (!backend) return finding('failed', 'judge_no_sandbox', { host })
    if (backend === 'portable') return finding('warning', 'judge_portable', { host })
    return finding('ok', 'judge_ready', { host, backend, slots: abilities.slots })
  })
}

/** Few machines have every toolchain, so one that is missing is told, and is no warning. */
export function assessLanguages({ workers, working, waiting }: Capacity): HealthFinding[] {
  const accepted = new Set([...working, ...waiting].map(({ id }) => id))
  const missing = workers.flatMap(({ abilities }) => abilities?.languages ?? []).filter(({ id }) => !accepted.has(id))
  const list = (
    status: HealthFinding['status'],
    code: HealthFinding['code'],
    languages: { name: string }[],
  ): HealthFinding[] =>
    languages.length > 0
      ? [finding(status, code, { names: [...new Set(languages.map(({ name }) => name))].join(', ') })]
      : []
  return [
    ...(accepted.size === 0 ? [finding('failed', 'languages_none')] : []),
    ...list('ok', 'languages_working', working),
    ...list(workers.length > 0 ? 'ok' : 'warning', 'languages_pending', waiting),
    ...list('unused', 'languages_missing', missing),
  ]
}
