import { Counter, Gauge, type Registry } from 'prom-client'
import { SECOND_MS } from '../clock.ts'
import type { Replica } from './replica.ts'

export interface ReplicaMetrics {
  countRead(servedBy: 'replica' | 'primary'): void
  countFailure(replica: Replica): void
}

export function createReplicaMetrics(registry: Registry, replicas: Replica[]): ReplicaMetrics {
  const registers = [registry]
  function gauge(name: string, help: string, read: (replica: Replica) => number): void {
    new Gauge({
      name,
      help,
      labelNames: ['replica'],
      registers,
      collect() {
        for (const replica of replicas) this.set({ replica: replica.place }, read(replica))
      },
    })
  }
  gauge('tokiba_database_replica_usable', 'Whether a replica answers, follows the primary and keeps up', (replica) =>
    Number(replica.isUsable()),
  )
  gauge(
    'tokiba_database_replica_lag_seconds',
    'How long a replica has lacked something that the primary has, or has been away',
    (replica) => replica.lagMs() / SECOND_MS,
  )
  const reads = new Counter({
    name: 'tokiba_database_replica_reads_total',
    help: 'Reads that a replica may serve, by where they went',
    labelNames: ['served_by'],
    registers,
  })
  const failures = new Counter({
    name: 'tokiba_database_replica_failures_total',
    help: 'Reads that failed on a replica and were run again on the primary',
    labelNames: ['replica'],
    registers,
  })
  for (const served_by of ['replica', 'primary']) reads.inc({ served_by }, 0)
  for (const { place } of replicas) failures.inc({ replica: place }, 0)
  return {
    countRead: (served_by) => reads.inc({ served_by }),
    countFailure: ({ place }) => failures.inc({ replica: place }),
  }
}
