import { spawnSync } from 'node:child_process'
import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { parse } from 'yaml'
import { packagePath } from '../../src/platform/package.ts'
import { findProgram, needs } from '../harness/needs.ts'
import { startTestServer } from '../harness/server.ts'
import { startPostgres, startStandby } from '../harness/services/postgres.ts'
import { startRedis } from '../harness/services/redis.ts'
import { tempDir } from '../harness/temp-dir.ts'

const SHIPPED = packagePath('deploy/prometheus')
const RULES = parse(readFileSync(join(SHIPPED, 'alerts.yml'), 'utf8')).groups.flatMap(({ rules }) => rules)
const REQUESTS = 'tokiba_http_request_duration_seconds_count'

/** For each alert: its series, each with an hour of values that must not fire it, and an hour that must. */
const CASES = {
  TokibaRedirectsFailing: [
    ['tokiba_link_visits_total{outcome="redirected"}', '0+10000x60', '0+10000x60'],
    ['tokiba_link_visits_total{outcome="failed"}', '0+1000x30 30000x30', '0+20x60'],
  ],
  TokibaWritesFailing: [
    [`${REQUESTS}{method="POST",status="201"}`, '0+1000x60', '0+1000x60'],
    [`${REQUESTS}{method="GET",status="503"}`, '0+1000x60', '0x60'],
    [`${REQUESTS}{method="PUT",status="503"}`, '0+10x60', '0+20x60'],
  ],
  TokibaHiddenPostShown: [['tokiba_feed_probe_leaks_total{change="block",path="post"}', '3x60', '_x58 1x2']],
  TokibaProbeFailing: [['tokiba_feed_probe_failures_total', '0x50 1x9', '0x44 1x4 2x4 3x5']],
  TokibaFeedSlow: [
    ['tokiba_feed_page_seconds_bucket{le="0.2"}', '0+995x60', '0+950x60'],
    ['tokiba_feed_page_seconds_bucket{le="1"}', '0+1000x60', '0+1000x60'],
    ['tokiba_feed_page_seconds_bucket{le="+Inf"}', '0+1000x60', '0+1000x60'],
  ],
  TokibaDown: [
    ['up{job="tokiba",instance="a"}', '0x60', '0x60'],
    ['up{job="tokiba",instance="b"}', '1x60', '1x55 0x4'],
    ['up{job="tokiba-workers"}', '1x60', '1x60'],
  ],
  TokibaProcessDown: [['up{job="tokiba-workers"}', '1x58 0x1', '1x50 0x9']],
  TokibaDatabaseDown: [['tokiba_database_up', '1x59 0', '1x57 0x2']],
  TokibaDatabaseFailedOver: [['tokiba_database_failovers_total', '0x5 1x54', '0x55 1x4']],
  TokibaReplicaSkipped: [['tokiba_database_replica_usable', '1x58 0x1', '1x50 0x9']],
  TokibaRedisDown: [['tokiba_redis_up', '1x59 0', '1x55 0x4']],
  TokibaDiskLow: [['tokiba_data_free_bytes', '50000000000-1000000x60', '50000000000-100000000x60']],
  TokibaDiskFull: [['tokiba_data_free_bytes', '200000000x60', '50000000x60']],
  TokibaShedding: [['tokiba_shed_total{queue="a"}', '0x57 500x2', '0+5x60']],
  TokibaClicksDropped: [['tokiba_link_clicks_total{fate="dropped"}', '0x5 9x54', '0x55 9x4']],
  TokibaJobsWaiting: [['tokiba_job_oldest_waiting_seconds{queue="judge"}', '200x60', '0+60x60']],
  TokibaDeadJobs: [
    ['tokiba_jobs{state="waiting"}', '9x60', '0x60'],
    ['tokiba_jobs{state="dead"}', '0x60', '1x60'],
  ],
  TokibaDeliveryLate: [['tokiba_feed_oldest_undelivered_seconds', '4x60', '0+60x60']],
}

function promtool(args, files) {
  const cwd = tempDir()
  cpSync(SHIPPED, cwd, { recursive: true })
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text)
  const { status, stdout, stderr } = spawnSync(findProgram('promtool'), args, { cwd, encoding: 'utf8' })
  expect(status, stdout + stderr).toBe(0)
  return stdout
}

test('promtool accepts the configuration and its rules', ({ skip }) => {
  needs(skip, 'promtool')
  expect(promtool(['check', 'config', 'prometheus.yml'], { 'tokiba-token': 'a token' })).toContain(
    `${RULES.length} rules found`,
  )
})

test('each alert fires on its trouble, and not on what only comes near it', ({ skip }) => {
  needs(skip, 'promtool')
  // Each group costs promtool a database, so alerts share one unless they read the same metric.
  const apart = ['TokibaProcessDown', 'TokibaDiskFull']
  const together = RULES.map(({ alert }) => alert).filter((alert) => !apart.includes(alert))
  const tests = [together, apart].flatMap((alerts) =>
    [0, 1].map((firing) => ({
      interval: '1m',
      input_series: alerts
        .flatMap((alert) => CASES[alert])
        .map(([series, ...values]) => ({ series, values: values[firing] })),
      promql_expr_test: alerts.map((alert) => ({
        expr: `count(ALERTS{alertname="${alert}", alertstate="firing"}) or vector(0)`,
        eval_time: '60m',
        exp_samples: [{ labels: '{}', value: firing }],
      })),
    })),
  )
  promtool(['test', 'rules', 'cases.yml'], { 'cases.yml': JSON.stringify({ rule_files: ['alerts.yml'], tests }) })
})

test('a real server has every metric that is named, and reports the loss of its database', async ({ skip }) => {
  needs(skip, 'postgres', 'redis-server')
  const [postgres, redis] = await Promise.all([startPostgres(), startRedis()])
  for (const { stop } of [postgres, redis]) onTestFinished(stop)
  const standby = await startStandby(postgres)
  onTestFinished(standby.stop)
  const token = 'the-token-of-a-monitor'
  const server = await startTestServer({
    TOKIBA_DATABASE_URL: postgres.url,
    TOKIBA_DATABASE_REPLICA_URL: standby.url,
    TOKIBA_REDIS_URL: redis.url,
    TOKIBA_SECRET: 'a secret that is long enough for a test',
    TOKIBA_METRICS_TOKEN: token,
    TOKIBA_QUEUES: 'none',
  })
  const scrape = async () => (await server.as({ authorization: `Bearer ${token}` }).get('//metrics')).body
  const text = await scrape()
  const named = RULES.flatMap(({ expr }) => expr.match(/tokiba_\w+/g) ?? [])
  expect(named.filter((name) => !text.includes(`# TYPE ${name.replace(/_(count|bucket)$/, '')} `))).toEqual([])
  // increase() needs these to be there before the first failure.
  expect(text).toContain('tokiba_link_visits_total{outcome="failed"} 0')
  expect(text).toContain('tokiba_link_clicks_total{fate="dropped"} 0')

  await Promise.all([postgres.halt(), redis.halt()])
  for (const name of ['database', 'redis']) await expect.poll(scrape).toContain(`\ntokiba_${name}_up 0\n`)
})
