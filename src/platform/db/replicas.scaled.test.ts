import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { addNote, openTestPlatform } from '../../../test/harness/platform.ts'
import { replicaMetric, startReplicated, untilUsable } from '../../../test/harness/replicas.ts'
import { createSchema, runSql, urlAt } from '../../../test/harness/services/postgres.ts'
import { checkReplicas } from '../../app/doctor-replicas.ts'
import { readSettings } from '../config/settings.ts'
import { Outage } from '../outage.ts'

function openOn(url, ...standbys) {
  const env = { TOKIBA_DATABASE_URL: url, TOKIBA_DATABASE_REPLICA_URL: urlAt(url, ...standbys), TOKIBA_REDIS_URL: '' }
  return openTestPlatform({ env })
}

async function open(count, parameters = '') {
  const servers = await startReplicated(count)
  // A user with no privilege but to make tables.
  const { url, password } = servers.primary
  await runSql(url, `create user plain password '${password}'; grant all on schema public to plain`)
  const platform = await openOn(url.replace('//tokiba:', '//plain:') + parameters, ...servers.standbys)
  for (const standby of servers.standbys) await untilUsable(platform, standby)
  return { ...servers, platform, db: platform.db }
}

/** Which server answered, and how many notes it has. */
async function ask(handle) {
  return (await sql`select inet_server_port() as port, (select count(*) from notes) as notes`.execute(handle)).rows[0]
}

const write = (db, text) => db.transaction((tx) => addNote(tx, text))
const untilAnswer = (handle, { port }, notes) => expect.poll(() => ask(handle)).toEqual({ port, notes })
const doctorSays = async ({ settings }) =>
  (await checkReplicas(settings)).map((each) => `${each.status}: ${each.detail}`)

test('a paused replica serves only the reads that may lag so far, and is used again once it has caught up', async () => {
  const { primary, standbys, platform, db } = await open(1)
  const [standby] = standbys
  await write(db, 'first')
  for (const handle of [db.stale, db.fresh, db.tables().within(1000)]) await untilAnswer(handle, standby, 1)
  expect(await ask(db.primary)).toEqual({ port: primary.port, notes: 1 })
  await expect(addNote(db.stale, 'no')).rejects.toThrow('readonly')
  expect(await doctorSays(platform)).toEqual([expect.stringMatching(/^ok: .* follows the primary and keeps up$/)])

  await standby.pauseReplay()
  await write(db, 'second')
  expect(await ask(db.fresh)).toEqual({ port: primary.port, notes: 2 })
  await untilAnswer(db.within(60_000), standby, 1)
  expect(await doctorSays(platform)).toEqual([expect.stringMatching(/^warning: .* lags by more than 5 seconds/)])
  // The doctor has waited out the bound.
  expect(await ask(db.stale)).toEqual({ port: primary.port, notes: 2 })
  await untilUsable(platform, standby, false)
  expect(db.hasReplica()).toBe(false)
  expect(await replicaMetric(platform, 'lag_seconds', standby)).toBeGreaterThan(5)

  await standby.resumeReplay()
  await untilAnswer(db.stale, standby, 2)
  await expect.poll(db.hasReplica).toBe(true)

  await primary.kill()
  await expect(ask(db.fresh)).rejects.toThrow(Outage)
  await untilAnswer(db.within(60_000), standby, 2)
})

test.each(['on', 'off'])('fresh reads miss no write among many at once, with synchronous_commit %s', async (mode) => {
  const { standbys, platform, db } = await open(1, `?options=-csynchronous_commit%3D${mode}`)
  const missed = []
  async function writeAndRead(name) {
    for (let round = 0; round < 30; round++) {
      if (name === 'a' && round % 10 === 5) await standbys[0].pauseReplay()
      if (name === 'a' && round % 10 === 8) await standbys[0].resumeReplay()
      const text = name + round
      await write(db, text)
      if (!(await db.fresh.selectFrom('notes').selectAll().where('text', '=', text).executeTakeFirst()))
        missed.push(text)
    }
  }
  await Promise.all([...'abcd'].map(writeAndRead))
  expect(missed).toEqual([])
  expect(await replicaMetric(platform, 'reads_total', 'primary')).toBeGreaterThan(0)
  await untilAnswer(db.fresh, standbys[0], 120)
})

test('replicas share the reads, and none fails when they refuse one, go silent or die', async () => {
  const { primary, standbys, platform, db } = await open(2)
  const [first, second] = standbys
  for (const standby of standbys) await untilAnswer(db.stale, standby, 0)

  const failsOnStandby = sql`select 1 / (not pg_is_in_recovery())::int as one`
  const failures = () => replicaMetric(platform, 'failures_total', first)
  const before = await failures()
  while ((await failures()) === before) expect((await failsOnStandby.execute(db.stale)).rows).toEqual([{ one: 1 }])

  first.freeze()
  const answers = await Promise.all(Array.from({ length: 8 }, () => ask(db.stale)))
  expect(answers.map(({ port }) => port)).not.toContain(first.port)
  await untilUsable(platform, first, false)
  await untilAnswer(db.stale, second, 0)

  await second.kill()
  expect(await ask(db.stale)).toEqual({ port: primary.port, notes: 0 })
  const lines = await doctorSays(platform)
  expect(lines).toEqual([
    expect.stringMatching(/^warning: .*answer in time$/),
    expect.stringMatching(/nothing listens/),
  ])
  expect(lines.join()).not.toContain(primary.password)

  await second.resume()
  await untilAnswer(db.stale, second, 0)
  // A replica that is still silent delays neither a stop nor a start.
  await platform.close()
  const again = await openOn(primary.url, first)
  expect(await ask(again.db.stale)).toEqual({ port: primary.port, notes: 0 })
  first.thaw()
  await untilAnswer(again.db.stale, first, 0)
})

test('a replica of the old primary is skipped though its position is later, and so is one that was promoted', async () => {
  const { primary, standbys, platform } = await open(3)
  const [promoted, leftBehind, follower] = standbys
  // It could not follow the new timeline if it had gone further along the old one.
  await follower.halt()
  await promoted.catchUp()
  await promoted.promote()
  await untilUsable(platform, promoted, false)
  await platform.close()
  await runSql(primary.url, 'insert into notes select n::text from generate_series(1, 20000) n')
  await leftBehind.catchUp()
  await primary.kill()

  const next = await openOn(promoted.url, ...standbys)
  await follower.resume()
  await follower.follow(promoted)
  await write(next.db, 'after')
  await untilAnswer(next.db.fresh, follower, 1)
  const offsetOf = async ({ url }) => Number((await runSql(url, `select pg_last_wal_replay_lsn() - '0/0' as n`))[0].n)
  expect(await offsetOf(leftBehind)).toBeGreaterThan(await offsetOf(follower))
  for (let round = 0; round < 6; round++) expect((await ask(next.db.within(60_000))).port).not.toBe(leftBehind.port)
  expect(await doctorSays(next)).toEqual([
    expect.stringMatching(/^warning: .* not a standby$/),
    expect.stringMatching(/^warning: .* old timeline/),
    expect.stringMatching(/^ok: /),
  ])
})

test("an address that leads to another installation's tables is never read", async () => {
  const { primary, standbys, env, platform } = await open(1)
  const other = await createSchema(primary.url)
  const misled = await openTestPlatform({ env: { ...env, TOKIBA_DATABASE_URL: other.url, TOKIBA_REDIS_URL: '' } })
  await write(platform.db, 'not theirs')
  await expect.poll(() => replicaMetric(misled, 'lag_seconds', standbys[0])).toBeGreaterThan(1)
  await untilAnswer(platform.db.fresh, standbys[0], 1)
  expect(await ask(misled.db.within(60_000))).toEqual({ port: primary.port, notes: 0 })
})

test('a replica needs a primary', () => {
  expect(() => readSettings({ TOKIBA_DATABASE_REPLICA_URL: 'postgres://a:b@c,d/e' })).toThrow(
    'needs the address of the',
  )
})
