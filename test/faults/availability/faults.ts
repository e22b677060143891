import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import { isInStep, settled } from '../../harness/services/redis.ts'
import { PAUSE, trialsOfPause } from './checks/coverage.ts'
import { CLICK_WINDOW_MS } from './checks/redirects.ts'
import { isRedirected, REGIONS } from './history.ts'
import { mustSucceed } from './population.ts'
import { clicksWaitingIn } from './site.ts'
import { until } from './until.ts'

/** A fan-out writes 500 inboxes at a time, so the held one is in the second of three slices. */
const STAR_AUDIENCE = 1200
const HELD_VIEWER = 'viewer-0700'
const MARGIN_MS = 100

/** The stated window holds only while storage keeps up. Here it does if all that waits in memory is that recent. */
async function isStoringClicks(app, { history, now }) {
  const askedAt = now()
  const waiting = await clicksWaitingIn(app)
  const since = now() - CLICK_WINDOW_MS + MARGIN_MS
  const recent = history
    .slice(history.findLastIndex(({ end }) => end < since) + 1)
    .filter((visit) => isRedirected(visit) && visit.start >= since && visit.end <= askedAt)
  return waiting > 0 && waiting <= recent.filter(({ servers }) => servers.at(-1) === app.server).length
}

async function killApp({ site, recorder, pick, outageMs }, fault) {
  const app = pick(site.apps)
  await until(`${app.name} to keep up with its clicks`, () => isStoringClicks(app, recorder), 300)
  const start = recorder.now()
  await app.stop('SIGKILL')
  fault.killed = { server: app.server, start, end: recorder.now() }
  await sleep(outageMs)
  await app.start()
}

async function killWorkerInJudging({ site, load, population, pick }) {
  const { people, contest } = population
  await until('a kill to fall inside a judging', async () => {
    const slow = await load.submit('home', pick(people), pick(contest.problems), 'AC', 'import time\ntime.sleep(3)\n')
    const { id } = mustSucceed(slow)
    const status = async () => (await site.sql('select status from judgings where submission_id = $1', [id]))[0].status
    await until('the slow program to run', async () => ['running', 'done'].includes(await status()))
    await site.worker.stop('SIGKILL')
    const wasCutShort = (await status()) === 'running'
    await site.worker.start()
    return wasCutShort
  })
}

/** An uncommitted row in one inbox holds the fan-out in the transaction of its second slice. */
async function killWorkerInFanOut({ site, load, population: { star } }) {
  await site.sql(
    `insert into audiences (author_id, viewer_id)
     select $1, 'viewer-' || lpad(n::text, 4, '0') from generate_series(1, $2) n on conflict do nothing`,
    [star.id, STAR_AUDIENCE],
  )
  const holder = new pg.Client(site.databases.primary.url)
  await holder.connect()
  try {
    // Or it would finish before the row is there.
    site.worker.signal('SIGSTOP')
    const { id } = mustSucceed(await load.publish('home', star, 'public'))
    const postId = id.slice(0, -star.id.length)
    await holder.query('begin')
    const entry = [HELD_VIEWER, postId, star.id]
    await holder.query('insert into inbox_entries (viewer_id, post_id, author_id) values ($1, $2, $3)', entry)
    site.worker.signal('SIGCONT')
    const held = `select from deliveries, pg_stat_activity
      where post_id = $1 and deliveries.state = 'waiting' and reached > 0 and $2 = any(pg_blocking_pids(pid))`
    await until('the fan-out to be held', async () => (await site.sql(held, [postId, holder.processID])).length > 0)
    await site.worker.stop('SIGKILL')
  } finally {
    await holder.end()
  }
  await site.worker.start()
}

async function killRedis(redis, kill) {
  const killed = await kill()
  await redis.failedOver(killed)
  await killed.resume()
  await settled('the killed server to be a replica', () => isInStep(killed))
}

async function killPrimary({ site: { databases, apps }, outageMs }) {
  await databases.primary.kill()
  await sleep(outageMs)
  await databases.standby.promote()
  databases.primary = databases.standby
  await databases.replica.follow(databases.primary)
  for (const { name, direct } of apps) {
    await until(`${name} to find the new primary`, async () => (await direct.get('//readyz?strict')).status === 200)
  }
}

async function pauseReplica({ site, recorder, outageMs }) {
  const { replica } = site.databases
  await replica.pauseReplay()
  const pause = { start: recorder.now(), end: Infinity }
  await sleep(2 * outageMs)
  const isTried = () => Object.values(trialsOfPause(recorder.history, pause)).every((count) => count > 0)
  await until('hidden posts and links to be asked for', isTried, 500)
  await replica.resumeReplay()
  await replica.catchUp()
}

async function restartAll({ site: { apps, worker } }) {
  async function restartInTurn(processes) {
    for (const each of processes) await each.stop('SIGTERM').then(each.start)
  }
  await Promise.all(REGIONS.map((region) => restartInTurn(apps.filter((app) => app.region === region))))
  await restartInTurn([worker])
}

/** Each `strike` resolves once the part is back. Unless `mayFailRequests`, the site must go on as if nothing happened. */
export const FAULTS = {
  app: { name: 'kill an app process', strike: killApp },
  judging: { name: 'kill the worker in a judging', strike: killWorkerInJudging },
  fanOut: { name: 'kill the worker in a fan-out', strike: killWorkerInFanOut },
  flush: { name: 'flush Redis', strike: ({ site }) => site.redis.flush() },
  pause: { name: PAUSE, strike: pauseReplica },
  sentinel: {
    name: 'kill the Redis primary',
    strike: ({ site: { redis } }) => killRedis(redis, redis.killPrimary),
  },
  cluster: {
    name: 'kill a Redis Cluster node',
    strike: ({ site: { redis }, pick }) => killRedis(redis, () => redis.killNode(pick(['{judge}', '{feed}']))),
  },
  primary: { name: 'kill the PostgreSQL primary', strike: killPrimary, mayFailRequests: true },
  restart: { name: 'restart every process', strike: restartAll, stopsListeners: true },
}
