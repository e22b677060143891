import { sql } from 'kysely'
import { describe, expect, onTestFinished, test } from 'vitest'
import { newInstallation, services } from '../../../test/harness/installation.ts'
import { addNote, openTestPlatform, readNotes } from '../../../test/harness/platform.ts'
import { runSql } from '../../../test/harness/services/postgres.ts'
import { Outage } from '../outage.ts'
import { Overload } from '../overload.ts'
import { LOCKS } from './advisory-locks.ts'
import { connectPostgres } from './postgres-connection.ts'
import { createPool } from './postgres-pool.ts'

const WITHOUT_REDIS = { TOKIBA_REDIS_URL: '' }

function meetingOf(count) {
  let arrived = 0
  let release
  const allHere = new Promise((resolve) => (release = resolve))
  return () => {
    if (++arrived >= count) release()
    return allHere
  }
}

test('of two transactions in a deadlock, one runs again, and each commits and calls back once', async () => {
  const { db } = await openTestPlatform()
  const meet = meetingOf(2)
  const committed = []
  let runs = 0
  const take = (first, second) =>
    db.transaction(async (tx) => {
      runs++
      tx.afterCommit(() => committed.push(first))
      await sql`select pg_advisory_xact_lock(hashtext(current_schema()), ${first})`.execute(tx)
      await meet()
      await sql`select pg_advisory_xact_lock(hashtext(current_schema()), ${second})`.execute(tx)
    })
  await Promise.all([take(1, 2), take(2, 1)])
  expect([runs, committed.toSorted()]).toEqual([3, [1, 2]])
})

test('a transaction that goes on after a failed query is not taken for committed', async () => {
  const { db } = await openTestPlatform()
  const writing = db.transaction(async (tx) => {
    await addNote(tx, 'a')
    await addNote(tx, 'a').catch(() => {})
  })
  await expect(writing).rejects.toThrow('was rolled back')
  expect(await readNotes(db)).toEqual([])
})

test('a connection that ends in a transaction fails that one, and is replaced', async () => {
  const { db } = await openTestPlatform({ env: { TOKIBA_DATABASE_CONNECTIONS: '2' } })
  const cut = db.transaction(async (tx) => {
    await addNote(tx, 'lost')
    await sql`select pg_terminate_backend(pg_backend_pid())`.execute(tx)
  })
  await expect(cut).rejects.toThrow(Outage)
  await db.transaction((tx) => addNote(tx, 'kept'))
  expect(await readNotes(db)).toEqual(['kept'])
})

test('a connection that stays silent is an outage, and is not lent again', async () => {
  const pool = createPool(services.postgresUrl, 1, () => {})
  onTestFinished(pool.end)
  await expect(pool.withConnection(50, (send) => send('select pg_sleep(20)'))).rejects.toThrow(Outage)
  const { rows } = await pool.withConnection(0, (send) =>
    send(`select now() - backend_start < '20s' as is_new from pg_stat_activity where pid = pg_backend_pid()`),
  )
  expect(rows).toEqual([{ is_new: true }])
})

test('only so many wait for a connection, and only so long', async () => {
  const pool = createPool(services.postgresUrl, 1, () => {}, { maxWaiting: 2, maxWaitMs: 50 })
  onTestFinished(pool.end)
  const ask = () => pool.withConnection(0, (send) => send('select'))
  await pool.withConnection(0, async () => {
    const waiting = Promise.allSettled([ask(), ask()])
    await expect(ask()).rejects.toThrow(Overload)
    expect(pool.counts()).toEqual({ busy: 1, idle: 0, waiting: 2, refused: 1 })
    expect((await waiting).map(({ reason }) => reason instanceof Overload)).toEqual([true, true])
  })
  // Only the last sends a query, so that nobody waits for the server, which may take longer than the limit.
  const pass = () => pool.withConnection(0, async () => {})
  await Promise.all([pass(), pass(), ask()])
  expect(pool.counts()).toEqual({ busy: 0, idle: 1, waiting: 0, refused: 3 })
})

test('a database that would fail later is refused now', async () => {
  const withOptions = (options) => {
    const url = new URL(services.postgresUrl)
    url.searchParams.set('options', options)
    return openTestPlatform({ env: { TOKIBA_DATABASE_URL: url.href } })
  }
  await expect(withOptions('-csearch_path=nowhere')).rejects.toThrow('names no schema')
  await expect(withOptions('-cdefault_transaction_read_only=on')).rejects.toThrow('it is read-only')
  const name = `latin_${process.pid}`
  await runSql(services.postgresUrl, `create database ${name} template template0 encoding 'LATIN1'`)
  onTestFinished(() => runSql(services.postgresUrl, `drop database ${name}`))
  const env = { TOKIBA_DATABASE_URL: new URL(`/${name}`, services.postgresUrl).href }
  await expect(openTestPlatform({ env })).rejects.toThrow('its encoding is LATIN1')
})

describe('the instance lock', () => {
  const HOLDERS = `from pg_locks where locktype = 'advisory' and granted and classid = ${LOCKS.instance}
    and objid = hashtext(current_schema())::oid`
  const holders = async ({ installation }) =>
    (await runSql(installation.TOKIBA_DATABASE_URL, `select pid ${HOLDERS}`)).map(({ pid }) => pid)

  test('keeps processes with Redis and one without apart, whichever came first', async () => {
    const installation = await newInstallation()
    const pair = await Promise.all(['serve', 'worker'].map((role) => openTestPlatform({ installation, role })))
    await expect(openTestPlatform({ installation, env: WITHOUT_REDIS })).rejects.toThrow('Without Redis, only one')
    await Promise.all(pair.map(({ close }) => close()))
    await openTestPlatform({ installation, env: WITHOUT_REDIS })
    await expect(openTestPlatform({ installation })).rejects.toThrow('running on this database without Redis')
    await openTestPlatform({ installation, env: WITHOUT_REDIS, role: 'command' })
  })

  test('is taken again after its connection ends', async () => {
    const platform = await openTestPlatform({ env: WITHOUT_REDIS })
    const [first] = await holders(platform)
    await runSql(services.postgresUrl, 'select pg_terminate_backend($1)', [first])
    await expect.poll(async () => (await holders(platform)).filter((pid) => pid !== first)).toHaveLength(1)
    expect(platform.ousted.aborted).toBe(false)
  })

  test('ousts a process when another took it meanwhile', async () => {
    const platform = await openTestPlatform({ env: WITHOUT_REDIS })
    const rival = await connectPostgres(platform.installation.TOKIBA_DATABASE_URL)
    onTestFinished(() => rival.end())
    await rival.query(
      `select pg_terminate_backend(pid), pg_advisory_lock(${LOCKS.instance}, hashtext(current_schema())) ${HOLDERS}`,
    )
    await expect.poll(() => platform.ousted.reason?.message).toMatch(/^Another Tokiba is running/)
  })
})
