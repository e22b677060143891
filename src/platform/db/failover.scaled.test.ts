import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { sql } from 'kysely'
import { expect, onTestFinished, test } from 'vitest'
import { tempDataDir } from '../../../test/harness/installation.ts'
import { addNote, openTestPlatform, readNotes } from '../../../test/harness/platform.ts'
import { startTestServer } from '../../../test/harness/server.ts'
import { runSql, startPostgres, startStandby, urlAt } from '../../../test/harness/services/postgres.ts'
import { defineJob } from '../jobs/job.ts'
import { OUTAGE_RETRY_MS, Outage, UnknownOutcome } from '../outage.ts'
import { LOCKS } from './advisory-locks.ts'
import { connectPostgres } from './postgres-connection.ts'

async function own(starting) {
  const server = await starting
  onTestFinished(server.stop)
  return server
}

/** Without Redis, so that its lock is exclusive. */
const openAt = (url, role) =>
  openTestPlatform({ installation: { TOKIBA_DATA_DIR: tempDataDir(), TOKIBA_DATABASE_URL: url }, role })
const write = (db, text) => db.transaction((tx) => addNote(tx, text))
const failureOf = (work) => work.then(() => 'it succeeded').catch((error) => error)
const notesOn = async ({ url }) => (await runSql(url, 'select text from notes order by 1')).map(({ text }) => text)
const untilAt = (db, { port }) =>
  expect.poll(() => db.server.status()).toMatchObject({ isUp: true, host: `127.0.0.1:${port}` })
const untilDown = (db, reason) =>
  expect.poll(() => db.server.status()).toMatchObject({ isUp: false, reason: expect.stringMatching(reason) })
const untilLocked = ({ url }) =>
  expect.poll(() => runSql(url, `select from pg_locks where granted and classid = ${LOCKS.instance}`)).toHaveLength(1)

/** An address that can be moved. `cutsAt(text)` ends a connection once it has passed on what the client sent. */
async function startRelay(target) {
  const relay = { target, cutsAt: () => false }
  const server = createServer((socket) => {
    const onward = connect(relay.target.port, '127.0.0.1').on('error', () => socket.destroy())
    onward.pipe(socket.on('error', () => {}))
    socket.on('close', () => onward.end())
    socket.on('data', (data) => {
      onward.write(data)
      if (relay.cutsAt(data.toString('latin1'))) socket.destroy()
    })
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  return Object.assign(relay, { port: server.address().port })
}

test('a promoted standby takes over with every acknowledged write, and the former primary is never used again', async () => {
  const first = await own(startPostgres())
  const second = await own(startStandby(first, { isSynchronous: true }))
  const url = urlAt(first.url, second, first)
  const { db, metrics, ousted } = await openAt(url)
  const acknowledged = []
  let isWriting = true
  const writers = ['a', 'b', 'c'].map(async (name) => {
    for (let count = 0; isWriting; count++) {
      const outcome = await failureOf(write(db, name + count))
      if (outcome === 'it succeeded') acknowledged.push(name + count)
      else expect(outcome).toBeInstanceOf(Outage)
      await new Promise((resolve) => setTimeout(resolve, 5))
    }
  })
  onTestFinished(() => {
    isWriting = false
  })
  await expect.poll(() => acknowledged.length).toBeGreaterThan(20)

  await first.kill()
  await untilDown(db, /read-only.*nothing listens/)
  await expect(readNotes(db)).rejects.toThrow(Outage)
  const before = acknowledged.length
  await second.promote()
  await expect.poll(() => acknowledged.length).toBeGreaterThan(before + 20)
  isWriting = false
  await Promise.all(writers)
  expect(await readNotes(db)).toEqual(expect.arrayContaining(acknowledged))
  await untilLocked(second)
  expect(ousted.aborted).toBe(false)
  expect(await metrics.metrics()).toMatch(/^tokiba_database_up 1$.*^tokiba_database_failovers_total 1$/ms)

  await first.resume()
  const command = await openAt(urlAt(first.url, first, second), 'command')
  await untilAt(command.db, second)
  const client = await connectPostgres(urlAt(first.url, first, second))
  await client.end()
  expect(client.port).toBe(second.port)
  await second.kill()
  await untilDown(db, /former primary, on timeline 1 of 2/)
  await expect(write(db, 'astray')).rejects.toThrow(Outage)
})

test('a primary that still runs is left for a later one, in a list or behind an address that moves', async () => {
  const first = await own(startPostgres())
  const second = await own(startStandby(first))
  const relay = await startRelay(first)
  const listed = await openAt(urlAt(first.url, first, second))
  const moved = await openAt(urlAt(first.url, relay), 'command')
  await expect(openAt(second.url)).rejects.toThrow('it is read-only')
  await second.catchUp()
  await second.promote()
  relay.target = second
  for (const { db } of [listed, moved]) await expect.poll(() => db.server.status().failovers).toBe(1)
  await write(listed.db, 'listed')
  await write(moved.db, 'moved')
  expect([await notesOn(first), await notesOn(second)]).toEqual([[], ['listed', 'moved']])
  await untilLocked(second)

  async function setReadOnly(value) {
    await runSql(second.url, `alter system set default_transaction_read_only = ${value}`)
    await runSql(second.url, 'select pg_reload_conf()')
  }
  await setReadOnly('on')
  await untilDown(listed.db, /former primary.*read-only/)
  await setReadOnly('off')
  await untilAt(listed.db, second)

  const stranger = await own(startPostgres())
  await runSql(stranger.url, `alter role tokiba password '${first.password}'`)
  await expect(openAt(urlAt(first.url, second, stranger))).rejects.toThrow('primaries of separate clusters')
})

test('a commit whose answer is lost is neither reported as done nor run again; a stale connection is replaced', async () => {
  const server = await own(startPostgres())
  const relay = await startRelay(server)
  const { db, metrics } = await openAt(urlAt(server.url, relay))
  const cutOnceAt = (word) => {
    let seen = 0
    relay.cutsAt = (text) => text.includes(word) && ++seen === 1
  }
  const events = []
  const note = (text) =>
    db.transaction(async (tx) => {
      events.push(`ran ${text}`)
      tx.afterCommit(() => events.push(`committed ${text}`))
      await addNote(tx, text)
    })
  cutOnceAt('BEGIN')
  await note('a')
  cutOnceAt('insert into')
  const refused = await failureOf(note('b'))
  expect([refused instanceof Outage, refused instanceof UnknownOutcome]).toEqual([true, false])
  cutOnceAt('COMMIT\0')
  await expect(note('c')).rejects.toThrow(UnknownOutcome)
  expect(events).toEqual(['ran a', 'committed a', 'ran b', 'ran c'])
  await expect.poll(() => notesOn(server)).toEqual(['a', 'c'])

  cutOnceAt('from "notes"')
  expect(await readNotes(db)).toEqual(['a', 'c'])
  let tries = 0
  relay.cutsAt = (text) => text.includes('from "notes"') && ++tries
  await expect(readNotes(db)).rejects.toThrow(Outage)
  expect(tries).toBe(2)

  await runSql(server.url, `alter system set synchronous_standby_names = 'absent'`)
  await server.halt()
  await server.resume()
  await untilAt(db, relay)
  const unconfirmed = failureOf(note('d'))
  const cancel = `select pg_cancel_backend(pid) from pg_stat_activity where wait_event = 'SyncRep'`
  await expect.poll(() => runSql(server.url, cancel)).toHaveLength(1)
  expect(await unconfirmed).toBeInstanceOf(UnknownOutcome)
  expect(await metrics.metrics()).toContain('tokiba_database_unknown_commits_total 2')
})

test('a silent server fails all who wait, and comes back by itself; a slow statement or process is no outage', async () => {
  const postgres = await own(startPostgres())
  const server = await startTestServer({
    TOKIBA_DATABASE_URL: postgres.url,
    TOKIBA_REDIS_URL: '',
    TOKIBA_DATABASE_CONNECTIONS: '4',
  })
  const ann = await server.signUp('ann')
  const { db } = server.app.platform
  await Promise.all([1, 2].map(() => sql`select pg_sleep(3)`.execute(db.primary)))
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000)
  await sql`select`.execute(db.primary)
  expect(db.server.status()).toMatchObject({ isUp: true, outages: 0 })

  // Before the server stops, since that waits for the migration.
  onTestFinished(postgres.thaw)
  let migration
  await new Promise((frozen) => {
    migration = db.changeSchema(async (tx) => {
      frozen(postgres.freeze())
      await sql`create table survivor (id integer)`.execute(tx)
    })
  })
  const shorten = () => ann.post('/shorten', { url: 'https://example.com/' })
  for (const answer of await Promise.all(Array.from({ length: 8 }, shorten))) {
    expect([answer.status, answer.headers.get('retry-after')]).toEqual([503, expect.stringMatching(/^[1-5]$/)])
  }
  // They were sent away by the watch on the server, and the next does not reach a pool.
  expect(db.server.status()).toMatchObject({ isUp: false, reason: 'it did not answer in time' })
  const read = failureOf(sql`select`.execute(db.primary))
  expect(await Promise.race([read, new Promise((resolve) => setImmediate(resolve))])).toBeInstanceOf(Outage)
  await expect.poll(() => db.server.pools().read, { timeout: 20_000 }).toMatchObject({ busy: 0, waiting: 0 })

  postgres.thaw()
  await migration
  await expect.poll(async () => (await shorten()).status).toBe(200)
  expect(db.server.status()).toMatchObject({ outages: 1, failovers: 0 })
  expect(JSON.stringify(server.logs)).toContain('the database has no primary that answers')
  expect(JSON.stringify(server.logs)).not.toContain(postgres.password)
})

test('a server that withholds its timeline is used all the same', async () => {
  const server = await own(startPostgres())
  await runSql(
    server.url,
    `create role app login password 'app'; grant create on schema public to app;
    revoke execute on function pg_control_system from public`,
  )
  const { db } = await openAt(server.url.replace(/\/\/.*@/, '//app:app@'))
  await write(db, 'kept')
  expect(await notesOn(server)).toEqual(['kept'])
})

test('jobs that end while the database is away spend no attempt, and one that was done is not run again', async () => {
  const server = await own(startPostgres())
  const { db, jobs, clock } = await openAt(server.url)
  const job = defineJob('test.outlast', { maxAttempts: 1 })
  const [begun, ended] = [[], []]
  jobs.setConcurrency(job.queue, 2)
  jobs.handle(job, {
    async run(name) {
      if (begun.push(name) <= 2) await new Promise((resolve) => db.server.onChange(resolve))
      try {
        if (name === 'writer') await write(db, name)
      } finally {
        ended.push(name)
      }
    },
  })
  for (const name of ['idler', 'writer']) await db.transaction((tx) => jobs.enqueue(tx, job, name))
  await jobs.start()
  await expect.poll(() => begun).toHaveLength(2)
  await server.kill()
  await expect.poll(() => ended).toHaveLength(2)

  await server.resume()
  await untilAt(db, server)
  await jobs.drain()
  clock.advance(4 * OUTAGE_RETRY_MS)
  await jobs.drain()
  expect(begun.toSorted()).toEqual(['idler', 'writer', 'writer'])
  expect(await readNotes(db)).toEqual(['writer'])
  expect(await runSql(server.url, 'select name from outbox where dead_at is not null')).toEqual([])
})
