import { Counter, Gauge, type Registry } from 'prom-client'
import type { Logger } from '../telemetry/logger.ts'
import type { DatabaseServer, PoolCounts } from './database.ts'

/** Logs each change of the server's state, and registers its metrics. Nothing for SQLite, which has no server. */
export function observeServer(
  databases: Map<string, { server?: DatabaseServer | undefined }>,
  registry: Registry,
  log: Logger,
): void {
  const servers = [...databases].flatMap(([name, { server }]) => (server ? { name, server } : []))
  // All are on the same server.
  const first = servers[0]?.server
  if (!first) return
  first.onChange(() => {
    const { isUp, host, reason } = first.status()
    if (isUp) log.warn({ host }, 'the database has a primary again')
    else log.error({ reason }, 'the database has no primary that answers')
  })

  const pools = (): [string, PoolCounts][] =>
    servers.flatMap(({ name, server }) =>
      Object.entries(server.pools()).map(([use, counts]): [string, PoolCounts] => [`${name}_${use}`, counts]),
    )

  function add(name: string, help: string, labelNames: string[], read: () => [number, ...string[]][]): void {
    const Metric = name.endsWith('_total') ? Counter : Gauge
    const metric: Counter | Gauge = new Metric({ name, help, labelNames, registers: [registry], collect })
    function collect(): void {
      metric.reset()
      for (const [value, ...labels] of read()) metric.labels(...labels).inc(value)
    }
  }

  add('tokiba_database_up', 'Whether this process has a primary that answers', [], () => [
    [Number(first.status().isUp)],
  ])
  add('tokiba_database_outages_total', 'Times that the primary was lost', [], () => [[first.status().outages]])
  add('tokiba_database_failovers_total', 'Changes to another primary', [], () => [[first.status().failovers]])
  add('tokiba_database_unknown_commits_total', 'Commits whose answer was lost', [], () => [
    [servers.reduce((sum, { server }) => sum + server.unknownCommits(), 0)],
  ])
  add('tokiba_database_connections', 'Connections to the primary', ['pool', 'state'], () =>
    pools().flatMap(([pool, { busy, idle }]): [number, ...string[]][] => [
      [busy, pool, 'busy'],
      [idle, pool, 'idle'],
    ]),
  )
  add('tokiba_database_waiting', 'Reads or transactions that wait for a connection', ['pool'], () =>
    pools().map(([pool, { waiting }]) => [waiting, pool]),
  )
  add('tokiba_database_refused_total', 'Those that found too many waiting, or waited too long', ['pool'], () =>
    pools().map(([pool, { refused }]) => [refused, pool]),
  )
}
