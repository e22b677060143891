import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { databaseFiles } from '../../src/app/backup/databases.ts'
import { restore } from '../../src/app/backup/restore.ts'
import { VERSION } from '../../src/platform/package.ts'
import { NEVER, restoreOptions } from '../harness/backups.ts'
import { createClient, expectStatus, personOf } from '../harness/client.ts'
import { createTestClock } from '../harness/clock.ts'
import { publish } from '../harness/feed.ts'
import { newInstallation } from '../harness/installation.ts'
import { startInstances } from '../harness/instances.ts'
import { shorten } from '../harness/links.ts'
import { inSqlite } from '../harness/moving-up.ts'
import { tempDir } from '../harness/temp-dir.ts'
import { findBreaks } from './api-breaks.ts'
import { logInAll } from './content.ts'
import { ask, FIXTURES, readStored, refuseIfReleased, storedVersions } from './fixtures.ts'

/** Its clock starts when the fixture was made, so that nothing in it has expired or ended. */
async function startAt(time, fill) {
  const env = { ...(await newInstallation()), TOKIBA_PORT: '0', PATH: process.env.PATH }
  await fill(env)
  const clock = createTestClock()
  clock.advance(Date.parse(time) - clock.now())
  const { port, close } = await startInstances([env], clock, [])
  onTestFinished(close)
  const origin = () => `http://127.0.0.1:${port}`
  const guest = createClient(origin)
  return {
    url: origin(),
    dataDir: env.TOKIBA_DATA_DIR,
    guest,
    as: (headers) => createClient(origin, headers),
    logIn: async (username, password) =>
      personOf(origin, expectStatus(await guest.post('/auth/login', { username, password }), 200)),
  }
}

/** Without the tables that are made for each month. */
const schemaOf = (server) =>
  databaseFiles().flatMap((file) =>
    inSqlite(server, file.replace('.db', ''), (db) =>
      db
        .prepare("select sql from sqlite_master where sql not null and tbl_name not glob '*[0-9][0-9]' order by name")
        .all()
        .map(({ sql }) => sql),
    ),
  )

test('this version has a fixture, or `npm run fixture` makes it', () => {
  expect(storedVersions()).toContain(VERSION)
})

describe.for(storedVersions())('version %s', (version) => {
  const hint = version === VERSION ? 'Until this version is released, `npm run fixture` makes it anew' : undefined
  const { made_at, callers, answers } = readStored(version, 'content.json')
  const stored = (name) => join(FIXTURES, version, name)
  const unpackData = (env) => execFileSync('tar', ['-xzf', stored('data.tar.gz'), '-o', '-C', env.TOKIBA_DATA_DIR])
  const restoreBackup = async (env) => restore(stored('backup.tar.gz'), await restoreOptions(env), NEVER)

  test.for([
    ['data folder opens', unpackData],
    ['backup restores', restoreBackup],
  ])('its %s, gives the same answers and takes writes', async ([, fill]) => {
    const server = await startAt(made_at, fill)
    const people = await logInAll(server, callers)
    const now = {}
    for (const question of Object.keys(answers)) now[question] = await ask(server, people, question)
    expect(now, hint).toMatchObject(answers)
    await publish(people.ben, 'After the upgrade')
    await shorten(people.ben)
  })

  test("its data migrates to a new installation's schema, and no route of its API is broken", async () => {
    const [upgraded, fresh] = [await startAt(made_at, unpackData), await startAt(made_at, () => {})]
    expect.soft(schemaOf(upgraded), hint).toEqual(schemaOf(fresh))
    const document = expectStatus(await fresh.guest.get('/openapi.json'), 200)
    expect(findBreaks(readStored(version, 'openapi.json'), document), hint).toEqual([])
    delete document.paths['/shorten'].post.responses[200].content['application/json'].schema.properties.short_url
    expect(findBreaks(readStored(version, 'openapi.json'), document)).toEqual([
      'POST /shorten answer 200.short_url is gone',
    ])
  })
})

test("a released version's fixture is not made again", () => {
  const folder = tempDir()
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.org', ...args], { cwd: folder })
  git('init', '-q')
  git('commit', '-q', '--allow-empty', '-m', 'First')
  git('tag', 'v1.0.0')
  mkdirSync(join(folder, '1.1.0'))
  writeFileSync(join(folder, '1.1.0/RELEASED'), '')
  for (const version of ['1.0.0', '1.1.0']) expect(() => refuseIfReleased(version, folder)).toThrow(/is released/)
  expect(() => refuseIfReleased('1.2.0', folder)).not.toThrow()
})
