import { expect, onTestFinished } from 'vitest'
import { startPostgres, startStandby, urlAt } from './services/postgres.ts'

/** A primary and its standbys until the current test ends, with the settings that name them. */
export async function startReplicated(count = 1) {
  const primary = await startPostgres()
  onTestFinished(primary.stop)
  const standbys = []
  while (standbys.length < count) {
    standbys.push(await startStandby(primary))
    onTestFinished(standbys.at(-1).stop)
  }
  const env = { TOKIBA_DATABASE_URL: primary.url, TOKIBA_DATABASE_REPLICA_URL: urlAt(primary.url, ...standbys) }
  return { primary, standbys, env }
}

/** One platform's value of `tokiba_database_replica_NAME`, for a standby or a `served_by`. */
export async function replicaMetric({ metrics }, name, label) {
  const { values } = await metrics.getSingleMetric(`tokiba_database_replica_${name}`).get()
  return values.find(({ labels }) => label === labels.served_by || labels.replica?.includes(`:${label.port}/`)).value
}

export const untilUsable = (platform, standby, isUsable = true) =>
  expect.poll(() => replicaMetric(platform, 'usable', standby)).toBe(Number(isUsable))
