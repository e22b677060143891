import { Gauge, Histogram, type Registry } from 'prom-client'
import type { Outcome } from './attempt.ts'
import type { QueueStatus } from './job.ts'

/** Returns the function that records one finished attempt. */
export function registerJobMetrics(
  registry: Registry,
  status: () => Promise<QueueStatus[]>,
): (jobName: string, outcome: Outcome, seconds: number) => void {
  new Gauge({
    name: 'tokiba_jobs',
    help: 'Jobs that are not done',
    labelNames: ['queue', 'state'],
    registers: [registry],
    async collect() {
      this.reset()
      for (const counts of await status()) {
        for (const state of ['waiting', 'delayed', 'running', 'dead'] as const)
          this.set({ queue: counts.queue, state }, counts[state])
      }
    },
  })
  new Gauge({
    name: 'tokiba_job_oldest_waiting_seconds',
    help: 'How long the oldest due job has waited',
    labelNames: ['queue'],
    registers: [registry],
    async collect() {
      this.reset()
      for (const { queue, oldestWaitingMs } of await status()) this.set({ queue }, oldestWaitingMs / 1000)
    },
  })
  const attempts = new Histogram({
    name: 'tokiba_job_duration_seconds',
    help: 'Attempts at jobs, by how they ended',
    labelNames: ['job_name', 'outcome'],
    buckets: [0.01, 0.1, 1, 5, 30, 120],
    registers: [registry],
  })
  return (jobName, outcome, seconds) => attempts.observe({ job_name: jobName, outcome }, seconds)
}
