import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { gunzipSync, gzipSync } from 'node:zlib'
import tar from 'tar-stream'
import { expect, test } from 'vitest'
import { contentsOf, NEVER, restoreOptions } from '../../../test/harness/backups.ts'
import { publishImage } from '../../../test/harness/feed-posts.ts'
import { inSqlite } from '../../../test/harness/moving-up.ts'
import { startTestServer } from '../../../test/harness/server.ts'
import { tempDir } from '../../../test/harness/temp-dir.ts'
import { writeArchive } from '../../platform/backup/write-archive.ts'
import { connectSqlite } from '../../platform/db/sqlite-connection.ts'
import { StartupError } from '../../platform/startup-error.ts'
import { backUp } from './back-up.ts'
import { restore } from './restore.ts'

async function entriesOf(archive) {
  const extract = tar.extract()
  extract.end(gunzipSync(archive))
  const entries = []
  for await (const entry of extract) entries.push([entry.header, await buffer(entry)])
  return entries
}

async function packed(entries) {
  const pack = tar.pack()
  for (const [header, content] of entries) pack.entry({ ...header }, content)
  pack.finalize()
  return gzipSync(await buffer(pack), { level: 1 })
}

/** With a right checksum, so that only the checks behind it can refuse. */
async function sealed(entries) {
  const folder = tempDir()
  await writeArchive(join(folder, 'out'), JSON.parse(entries[0][1]), NEVER, async (archive) => {
    for (const [{ name }, content] of entries.slice(1, -1)) {
      writeFileSync(join(folder, 'in'), content)
      await archive.addFile(name, await open(join(folder, 'in')))
    }
  })
  return readFileSync(join(folder, 'out'))
}

function flipped(bytes, at) {
  const copy = Buffer.from(bytes)
  copy[at < 0 ? copy.length + at : at] ^= 0x55
  return copy
}

function withSql(content, text) {
  const dataDir = tempDir()
  writeFileSync(join(dataDir, 'a.db'), content)
  inSqlite({ dataDir }, 'a', (db) => db.exec(text))
  return readFileSync(join(dataDir, 'a.db'))
}

test('an archive with any kind of damage is refused by name, and the old data stays as it was', async () => {
  const server = await startTestServer({ TOKIBA_MODULES: 'feed' })
  await publishImage(await server.signUp('ann'))
  await server.stop()
  const path = join(tempDir(), 'a.tar.gz')
  await backUp({ dataDir: server.dataDir, path, nowMs: Date.now() }, NEVER)
  const good = readFileSync(path)
  const entries = await entriesOf(good)
  const changed = (name, change) => entries.map(([h, bytes]) => [h, h.name.startsWith(name) ? change(bytes) : bytes])
  const without = (name) => entries.filter(([header]) => !header.name.startsWith(name))
  const adding = (header, content) => entries.toSpliced(1, 0, [header, content])
  const main = entries.find(([{ name }]) => name === 'tokiba.db')
  const header = (change) => changed('tokiba-backup', (json) => JSON.stringify({ ...JSON.parse(json), ...change }))
  const sql = (text) => sealed(changed('tokiba.db', (bytes) => withSql(bytes, text)))

  const dataDir = tempDir()
  for (const name of ['tokiba.db', 'clicks.db', 'secret']) writeFileSync(join(dataDir, name), `the old ${name}`)
  const before = contentsOf(dataDir)
  const options = await restoreOptions({ TOKIBA_DATA_DIR: dataDir })
  const cases = {
    empty: [Buffer.alloc(0), /is not a backup/],
    text: ['hello', /is not a backup/],
    unpacked: [gunzipSync(good), /is not a backup/],
    'packed twice': [gzipSync(good), /is not a backup/],
    'another tar': [await packed(entries.slice(1)), /is not a backup/],
    'cut in half': [good.subarray(0, good.length >> 1), /cut short/],
    'last byte lost': [good.subarray(0, -1), /cut short/],
    'a changed byte': [flipped(good, good.length >> 1), /is damaged/],
    "gzip's checksum": [flipped(good, -6), /is damaged/],
    'no seal': [await packed(without('seal')), /cut short/],
    'a changed file': [await packed(changed('files/', (bytes) => flipped(bytes, 30))), /checksum does not match/],
    'a changed secret': [await packed(changed('secret', (bytes) => flipped(bytes, 3))), /checksum does not match/],
    'files left out': [await packed(without('files/')), /checksum does not match/],
    'a path outside': [await packed(adding({ name: '../../../outside' }, 'x')), /outside" does not belong/],
    'a link': [await packed(adding({ name: 'secret', type: 'symlink', linkname: '../../secret' })), /does not belong/],
    'a database twice': [await packed(adding(...main)), /does not belong/],
    'more after the seal': [await packed([...entries, entries.at(-2)]), /does not belong/],
    'a later format': [await packed(header({ format: 2 })), /made by a later Tokiba/],
    'a bad header': [await packed(header({ version: 'x' })), /header cannot be read/],
    'no database': [await sealed(without('tokiba.db')), /lacks tokiba\.db/],
    'a damaged database': [
      await sealed(changed('tokiba.db', (b) => Buffer.from(b).fill(7, 8192, 90_000))),
      /tokiba\.db/,
    ],
    'later data': [await sql("update schema_migrations set oldest_version = '99.0.0'"), /needs Tokiba 99\.0\.0/],
    'a migration that fails': [await sql("delete from schema_migrations where name = 'outbox'"), /already exists/],
  }
  for (const [name, [bytes, pattern]] of Object.entries(cases)) {
    writeFileSync(path, bytes)
    const error = await restore(path, options, NEVER).catch((thrown) => thrown)
    expect.soft(error, name).toBeInstanceOf(StartupError)
    expect.soft(error.message, name).toMatch(pattern)
    expect(contentsOf(dataDir), name).toEqual(before)
  }
  await expect(restore(`${path}.gone`, options, NEVER)).rejects.toThrow(/Cannot read .*ENOENT/)
  expect(existsSync(join(dataDir, '../outside'))).toBe(false)

  writeFileSync(path, good)
  await expect(restore(path, options, AbortSignal.abort())).rejects.toThrow('Interrupted')
  const { oldData } = await restore(path, options, NEVER)
  expect(contentsOf(oldData)).toEqual(before)

  const command = connectSqlite(join(dataDir, 'tokiba.db'))
  command.exec('select * from users')
  await expect(restore(path, options, NEVER).finally(() => command.close())).rejects.toThrow(/Another program has/)
})
