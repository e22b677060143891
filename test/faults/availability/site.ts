import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { runCli, startServeProcess, startWorkerProcess } from '../../harness/cli.ts'
import { createClient } from '../../harness/client.ts'
import { tempDataDir } from '../../harness/installation.ts'
import { startDeployedNginx } from '../../harness/services/deployed-nginx.ts'
import { runSql, startPostgres, startStandby, urlAt } from '../../harness/services/postgres.ts'
import { startRedisCluster } from '../../harness/services/redis-cluster.ts'
import { startSentinel } from '../../harness/services/redis-sentinel.ts'
import { freePort } from '../../harness/services/service.ts'
import { REGIONS } from './history.ts'
import { HOST, SERVERS_HEADER } from './recorder.ts'
import { until } from './until.ts'

const REDIS = { sentinel: startSentinel, cluster: startRedisCluster }

const SETTINGS = {
  TOKIBA_PUBLIC_URL: `http://${HOST}`,
  TOKIBA_SECRET: 'the secret of a site that is made to fail',
  TOKIBA_TRUST_PROXY: '127.0.0.1',
  TOKIBA_LANGUAGES: 'python',
  TOKIBA_JUDGE_SLOTS: '2',
  // The rate limits stay on, since they use Redis.
  TOKIBA_LINKS_LIMIT_ADDRESS: '1000000',
  TOKIBA_LINKS_LIMIT_FREE: '1000000',
  TOKIBA_FEED_DELIVERY: 'push',
  // It would write posts that the history does not know.
  TOKIBA_FEED_PROBE_MINUTES: '0',
}

async function untilTestEnds(starting) {
  const service = await starting
  onTestFinished(service.stop)
  return service
}

/** A process that can be stopped and started again. Its output is added to a file in `folder`. */
function restartable(name, folder, launch) {
  let running
  function keepOutput() {
    if (running) appendFileSync(join(folder, `${name}.log`), running.output.stdout + running.output.stderr)
    running = undefined
  }
  onTestFinished(keepOutput)
  return {
    name,
    async start() {
      running = await launch()
    },
    signal: (signal) => void running.stop(signal),
    async stop(signal) {
      const { status } = await running.stop(signal)
      keepOutput()
      if (signal === 'SIGTERM' && status !== 0) throw new Error(`${name} did not stop cleanly: see ${folder}`)
    },
  }
}

/** A location with headers of its own inherits none. */
function nameServers(files) {
  const header = `add_header ${SERVERS_HEADER} $upstream_addr always;`
  files['proxy.conf'] = header + files['proxy.conf'].replaceAll('add_header', `${header} add_header`)
}

/**
 * Two regions, each with nginx and two app processes; one worker; Redis; and a primary with a synchronous standby, which
 * the home region reads, and a replica for the far one. It all ends with the current test.
 */
export async function startSite(redisKind, folder) {
  async function startDatabases() {
    const first = await untilTestEnds(startPostgres())
    const standby = await untilTestEnds(startStandby(first, { isSynchronous: true }))
    return { first, standby, replica: await untilTestEnds(startStandby(first)) }
  }
  const [redis, { first, standby, replica }] = await Promise.all([untilTestEnds(REDIS[redisKind]()), startDatabases()])
  const env = {
    ...SETTINGS,
    TOKIBA_DATA_DIR: tempDataDir(),
    TOKIBA_DATABASE_URL: urlAt(first.url, first, standby),
    TOKIBA_REDIS_URL: redis.url,
  }
  const made = await runCli(['user', 'create', 'root', '--role', 'admin', '--api-key', '--json'], { env })
  if (made.status !== 0) throw new Error(made.stderr)
  const adminHeaders = { 'x-api-key': made.json.api_key }

  async function startApp(region, number) {
    const port = await freePort()
    const own = { TOKIBA_PORT: String(port), TOKIBA_DATABASE_REPLICA_URL: { home: standby, far: replica }[region].url }
    const args = ['--queues', { home: 'default', far: 'none' }[region]]
    const launch = () => startServeProcess({ env: { ...env, ...own }, args })
    const app = restartable(`${region}-${number}`, folder, launch)
    await app.start()
    const server = `127.0.0.1:${port}`
    return { ...app, region, port, server, direct: createClient(() => `http://${server}`, adminHeaders) }
  }
  const worker = restartable('worker', folder, () => startWorkerProcess({ env, args: ['--queues', 'judge,feed'] }))
  const startingApps = REGIONS.flatMap((region) => [1, 2].map((number) => startApp(region, number)))
  const [apps] = await Promise.all([Promise.all(startingApps), worker.start()])

  const ports = {}
  for (const region of REGIONS) {
    const upstreams = apps.filter((app) => app.region === region).map(({ port }) => port)
    ports[region] = (await untilTestEnds(startDeployedNginx(upstreams, nameServers))).port
  }
  const clientIn = (region, headers) => createClient(() => `http://127.0.0.1:${ports[region]}`, headers)
  const admin = clientIn('home', adminHeaders)
  await until('Python', async () => (await admin.get('/languages')).body.items.length > 0)

  const databases = { primary: first, standby, replica }
  const sql = (text, values) => runSql(databases.primary.url, text, values)
  return { redis, databases, sql, apps, worker, ports, admin, clientIn }
}

/** How many clicks this process has only in memory. */
export async function clicksWaitingIn({ direct }) {
  return Number(/^tokiba_link_clicks_waiting (\d+)/m.exec((await direct.get('//metrics')).body)?.[1])
}
