import { randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { contentsOf, download, killAtRename, NEVER, restoreOptions } from '../../../test/harness/backups.ts'
import { runCli, startServeProcess } from '../../../test/harness/cli.ts'
import { expectStatus } from '../../../test/harness/client.ts'
import { publish, readTexts } from '../../../test/harness/feed.ts'
import { publishImage } from '../../../test/harness/feed-posts.ts'
import { tempDataDir } from '../../../test/harness/installation.ts'
import { importProblem } from '../../../test/harness/judge.ts'
import { follow, keysListed, shorten, TARGET } from '../../../test/harness/links.ts'
import { inSqlite, storedFiles } from '../../../test/harness/moving-up.ts'
import { startTestServer } from '../../../test/harness/server.ts'
import { tempDir } from '../../../test/harness/temp-dir.ts'
import { lockBackups } from '../../platform/backup/locks.ts'
import { readBackupStatus } from '../../platform/backup/status.ts'
import { DAY_MS, HOUR_MS } from '../../platform/clock.ts'
import { readSettings } from '../../platform/config/settings.ts'
import { checkBackups } from '../doctor-backup.ts'
import { backUp } from './back-up.ts'
import { rehearse, restore } from './restore.ts'

const failure = (pattern) => ({ status: 1, stdout: '', stderr: expect.stringMatching(pattern) })
const backUpHere = ({ dataDir }, path, more) => backUp({ dataDir, path, nowMs: Date.now(), ...more }, NEVER)

test('a backup taken under load restores into an empty folder with all that was acknowledged before it', async () => {
  const source = await startTestServer({ TOKIBA_RATE_LIMITS: 'off' })
  const ann = await source.signUp('ann', 'admin')
  const problem = await importProblem(source)
  const { url } = (await publishImage(ann)).media[0]
  const image = await download(source, ann, url)
  await shorten(ann, { custom_alias: 'sale' })
  const acknowledged = { texts: [], keys: [], clicks: 0 }
  let isLoaded = true
  const load = [
    async () => acknowledged.texts.push((await publish(ann, `post ${acknowledged.texts.length}`)).text),
    async () => acknowledged.keys.push((await shorten(ann)).short_key),
    async () => (await follow(source, 'sale')) === TARGET && acknowledged.clicks++,
    async () => expectStatus(await ann.delete(`/posts/${(await publishImage(ann)).id}`), 204),
  ].map(async (write) => {
    while (isLoaded) await write()
  })
  await expect
    .poll(() => Math.min(acknowledged.texts.length, acknowledged.keys.length, acknowledged.clicks))
    .toBeGreaterThan(5)
  const before = structuredClone(acknowledged)
  const path = join(tempDir(), "it's new", '控え.tar.gz')
  const made = await runCli(['backup', path, '--json'], { env: source.env })
  isLoaded = false
  await Promise.all(load)
  expect(made).toMatchObject({ status: 0, stderr: '', json: { path, bytes: statSync(path).size, warnings: [] } })
  expect(acknowledged.texts.length).toBeGreaterThan(before.texts.length)
  expect(statSync(path).mode & 0o777).toBe(0o600)
  expect(readdirSync(join(path, '..'))).toEqual([basename(path)])
  expect((await ann.get('/admin/audit?action=site.make_backup')).body.items).toMatchObject([
    { subject: path, actor: null },
  ])
  expect(await runCli(['restore', path], { env: source.env })).toMatchObject(failure(/is running on .* Stop it first/))
  await source.stop()

  const env = { TOKIBA_DATA_DIR: tempDataDir() }
  const { json } = await runCli(['restore', path, '--json'], { env })
  expect(json).toMatchObject({ is_restored: true, created_at: made.json.created_at, warnings: [], old_data: null })
  await source.restart(env)
  // Her access token still works, so the secret came too.
  expect(await readTexts(ann)).toEqual(expect.arrayContaining(before.texts))
  expect(await keysListed(ann)).toEqual(expect.arrayContaining(before.keys))
  expect(await download(source, ann, url)).toEqual([200, image[1]])
  expect((await ann.get(`/problems/${problem.id}`)).body.title).toBe(problem.title)
  expect(before.clicks).toBeGreaterThan(0)
  source.clock.advance(10_000)
  await expect.poll(async () => (await ann.get('/stats/sale')).body.click_count).toBeGreaterThanOrEqual(before.clicks)
  expect((await ann.get('/admin/audit')).body.items[0]).toMatchObject({ action: 'site.restore_backup', actor: null })
})

test('a file that is deleted during a backup is in it, and one that was lost or damaged before is named', async () => {
  const server = await startTestServer({ TOKIBA_MODULES: 'feed' })
  const ann = await server.signUp('ann')
  for (const _ of [1, 2]) await publishImage(ann)
  const { blobs } = server.app.platform
  const [first, second] = storedFiles(server.dataDir)
  const path = join(tempDir(), 'a.tar.gz')
  const making = backUpHere(server, path)
  await expect.poll(() => existsSync(join(first, '../../../.held')), { interval: 1 }).toBe(true)
  const content = readFileSync(first)
  // Its row stays, as it does in a copy of the database that was taken a moment earlier.
  await blobs.delete(`feed/${basename(first)}`)
  expect(await blobs.read(`feed/${basename(first)}`)).toBeUndefined()
  await expect(backUpHere(server, path)).rejects.toThrow(/Another backup/)
  expect(await making).toMatchObject({ files: 2, warnings: [] })
  expect(storedFiles(server.dataDir)).toEqual([second])
  const TOKIBA_DATA_DIR = tempDir()
  await restore(path, await restoreOptions({ TOKIBA_DATA_DIR }), NEVER)
  expect(storedFiles(TOKIBA_DATA_DIR).map((each) => readFileSync(each))).toContainEqual(content)

  await server.stop()
  writeFileSync(second, 'rotten')
  const { warnings } = await backUpHere(server, path)
  expect(warnings).toEqual([
    `Files that the data refers to were already lost (1): feed/${basename(first)}`,
    `Files were already damaged, and are copied as they are (1): feed/${basename(second)}`,
  ])
  expect((await rehearse(path, await restoreOptions({}), NEVER)).warnings).toEqual([warnings[0]])
  expect(await readBackupStatus(readSettings(server.env), Date.now())).toMatchObject({ state: 'incomplete' })
})

test('a backup migrates nothing, replaces only a backup, and says when it lacks the secret', async () => {
  const secret = randomBytes(20).toString('hex')
  const server = await startTestServer({ TOKIBA_MODULES: 'links', TOKIBA_SECRET: secret })
  await server.stop()
  const folder = tempDir()
  const path = join(folder, 'a')
  expect((await backUpHere(server, path)).warnings).toEqual([expect.stringMatching(/secret is not in the archive/)])
  const dataDir = tempDir()
  writeFileSync(join(dataDir, 'secret'), `${secret}\n`)
  const kept = await restore(path, await restoreOptions({ TOKIBA_DATA_DIR: dataDir }), NEVER)
  expect(kept.warnings).toEqual([expect.stringMatching(/holds no secret/)])
  expect(readFileSync(join(dataDir, 'secret'), 'utf8')).toBe(`${secret}\n`)
  expect((await backUpHere(server, path, { secret })).warnings).toEqual([])
  const other = await restoreOptions({ TOKIBA_DATA_DIR: tempDir(), TOKIBA_SECRET: 'x'.repeat(32) })
  expect((await restore(path, other, NEVER)).warnings).toEqual([expect.stringMatching(/TOKIBA_SECRET differs/)])
  expect(readFileSync(join(other.settings.dataDir, 'secret'), 'utf8')).toBe(`${secret}\n`)

  const migrations = () => inSqlite(server, 'clicks', (db) => db.prepare('select * from schema_migrations').all())
  inSqlite(server, 'clicks', (db) => db.exec('delete from schema_migrations'))
  inSqlite(server, 'tokiba', (db) => db.exec('drop table audit_entries'))
  expect(await runCli(['backup', path, '--json'], { env: server.env })).toMatchObject({
    status: 0,
    json: { warnings: [expect.stringMatching(/missing from the audit log: no such table/)] },
  })
  expect(migrations()).toEqual([])

  writeFileSync(join(folder, 'thesis'), 'my only copy')
  const before = contentsOf(folder)
  await expect(backUpHere(server, join(folder, 'thesis'))).rejects.toThrow(/exists and is not a backup/)
  await expect(backUpHere(server, folder)).rejects.toThrow(/is a folder/)
  await expect(backUpHere(server, join(server.dataDir, 'tokiba.db-wal'))).rejects.toThrow(/part of the data itself/)
  await expect(backUpHere({ dataDir: folder }, path)).rejects.toThrow(/There is no .*tokiba\.db/)
  await expect(backUp({ dataDir: server.dataDir, path, nowMs: 0 }, AbortSignal.abort())).rejects.toThrow('Interrupted')
  expect(contentsOf(folder)).toEqual(before)
})

test('scheduled backups keep a set number, wait for another, and tell the admins of a failure', async () => {
  const folder = join(tempDir(), 'backups')
  const settings = { TOKIBA_BACKUP_DIR: folder, TOKIBA_BACKUP_HOURS: '6', TOKIBA_BACKUP_KEEP: '2' }
  const server = await startTestServer({ TOKIBA_MODULES: 'links' })
  const ann = await server.signUp('ann', 'admin')
  const kept = ['by-hand.tar.gz', 'tokiba-auto-20200102T000000.000Z.tar.gz']
  mkdirSync(folder)
  for (const name of [...kept, 'tokiba-auto-20200101T000000.000Z.tar.gz']) writeFileSync(join(folder, name), '')
  const release = await lockBackups(server.dataDir)
  await server.restart(settings)
  await server.drain()
  const status = (aheadMs = 0) => readBackupStatus(readSettings(server.env), server.clock.now() + aheadMs)
  expect((await status()).state).toBe('never')
  release()
  server.clock.advance(61_000)
  await server.drain()
  const { state, last } = await status()
  expect(state).toBe('ok')
  expect(readdirSync(folder).sort()).toEqual([...kept, basename(last.path)])
  expect((await server.metrics(ann)).tokiba_backup_last_success_timestamp_seconds).toBe(last.atMs / 1000)
  expect((await status(DAY_MS)).state).toBe('late')

  rmSync(folder, { recursive: true })
  writeFileSync(folder, 'in the way')
  server.clock.advance(6 * HOUR_MS)
  await expect.poll(async () => (await status()).state).toBe('failed')
  const admin = await server.logIn('ann')
  await expect
    .poll(async () => (await admin.get('/notifications')).body.items)
    .toMatchObject([{ kind: 'site.backup_failed', values: { cause: expect.stringContaining(folder) } }])
  expect(await checkBackups(readSettings(server.env))).toEqual([
    { name: 'backup', status: 'warning', detail: expect.stringMatching(/^failed at .*; last made at/) },
  ])
})

test('no scheduled backup is removed while a file is lost or damaged', async () => {
  const folder = tempDir()
  const server = await startTestServer({ TOKIBA_MODULES: 'feed' })
  await publishImage(await server.signUp('ann'))
  const [file] = storedFiles(server.dataDir)
  const content = readFileSync(file)
  const earlier = 'tokiba-auto-20200101T000000.000Z.tar.gz'
  writeFileSync(join(folder, earlier), '')
  const lastMade = async () => (await readBackupStatus(readSettings(server.env), server.clock.now())).last?.path
  async function backupsAfter(step) {
    const before = await lastMade()
    await step()
    await expect.poll(lastMade).not.toBe(before)
    await server.drain()
    return readdirSync(folder)
  }
  const nextDay = () => server.clock.advance(DAY_MS)

  rmSync(file)
  expect(await backupsAfter(() => server.restart({ TOKIBA_BACKUP_DIR: folder, TOKIBA_BACKUP_KEEP: '1' }))).toContain(
    earlier,
  )
  writeFileSync(file, 'rotten')
  expect(await backupsAfter(nextDay)).toContain(earlier)
  writeFileSync(file, content)
  expect(await backupsAfter(nextDay)).toEqual([basename(await lastMade())])
})

test('settings that would make no backup are refused', () => {
  expect(() => readSettings({ TOKIBA_BACKUP_KEEP: '3' })).toThrow(/need a folder in TOKIBA_BACKUP_DIR/)
  expect(() => readSettings({ TOKIBA_BACKUP_DIR: 'b', TOKIBA_BACKUP_KEEP: '0' })).toThrow(/TOKIBA_BACKUP_KEEP must be/)
  expect(() => readSettings({ TOKIBA_BACKUP_DIR: 'b', TOKIBA_DATABASE_URL: 'postgres://db/a' })).toThrow(/pg_dump/)
})

test('after a restore is killed half way, the server starts on the old data', async () => {
  const server = await startTestServer({ TOKIBA_MODULES: 'links' })
  const ann = await server.signUp('ann')
  const path = join(tempDir(), 'a.tar.gz')
  await backUpHere(server, path)
  await shorten(ann, { custom_alias: 'later' })
  await server.stop()
  // A copy, since this process may keep the stopped server's files open.
  const env = { TOKIBA_DATA_DIR: tempDir(), TOKIBA_MODULES: 'links' }
  await backUpHere(server, `${path}.2`)
  await runCli(['restore', `${path}.2`], { env })

  const killed = await runCli(['restore', path], { env: { ...env, ...killAtRename('replaced-') } })
  expect(killed.signal).toBe('SIGKILL')
  expect(await checkBackups(readSettings(env))).toMatchObject([{ name: 'restore', status: 'warning' }])
  const served = await startServeProcess({ env })
  expect(await follow(served, 'later')).toBe(TARGET)
  await served.stop()

  const { json } = await runCli(['restore', path, '--json'], { env })
  const keysIn = (dataDir) => inSqlite({ dataDir }, 'tokiba', (db) => db.prepare('select short_key from links').all())
  expect(keysIn(env.TOKIBA_DATA_DIR)).toEqual([])
  expect(keysIn(json.old_data)).toEqual([{ short_key: 'later' }])
})
