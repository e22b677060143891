import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { Client } from 'pg'
import { expect, onTestFinished, test } from 'vitest'
import { storeTry } from '../../test/harness/assignments.ts'
import { runCli, startCli } from '../../test/harness/cli.ts'
import { createClient, expectStatus } from '../../test/harness/client.ts'
import { storeContest, storeContestSubmission, storeEntrant } from '../../test/harness/contests.ts'
import { storeAssignment, storeCourse } from '../../test/harness/courses.ts'
import { follow, publish, readTexts } from '../../test/harness/feed.ts'
import { comment, publishImage } from '../../test/harness/feed-posts.ts'
import { services, tempDataDir } from '../../test/harness/installation.ts'
import { enqueueJudging, importProblem, storeJudged, storeSubmission, untilJudged } from '../../test/harness/judge.ts'
import { shorten, TARGET, follow as visit } from '../../test/harness/links.ts'
import {
  copy,
  hashesOf,
  inSqlite,
  newPlainTarget,
  newTarget,
  startEmbedded,
  storedFiles,
  tablesIn,
} from '../../test/harness/moving-up.ts'
import { missing } from '../../test/harness/needs.ts'
import { startTestServer } from '../../test/harness/server.ts'
import { runSql } from '../../test/harness/services/postgres.ts'

const ODD_TEXT = 'NULL, {"a\\b"} \'x\' 日本語 😀'
const failure = (pattern) => ({ status: 1, stdout: '', stderr: expect.stringMatching(pattern) })

async function smallSource(settings) {
  const source = await startEmbedded({ TOKIBA_MODULES: 'feed,links', ...settings })
  const ann = await source.signUp('ann')
  await shorten(ann, { custom_alias: 'sale' })
  await publishImage(ann)
  await source.drain()
  return { source, ann }
}

test('the copy answers as the original did, keeps people logged in and does the waiting work', async () => {
  const source = await startEmbedded()
  const [ann, ben] = [await source.signUp('ann', 'admin'), await source.signUp('ben')]
  await follow(ben, ann)
  const post = await publish(ann, ODD_TEXT)
  await comment(ben, post, 'NULL')
  await publish(ann, 'for me alone', 'private')
  const picture = await publishImage(ann)
  await ben.get('/feed?order=ranked')
  await shorten(ann, { custom_alias: 'sale' })
  await visit(source, 'sale')
  await source.flushClicks()
  const problem = await importProblem(source)
  const judged = await storeJudged(source, ben, problem, 'AC')
  const contest = await storeContest(source, ann, { problems: [problem] })
  const team = await storeEntrant(source, contest, 'Team', { members: [ben] })
  await storeContestSubmission(source, contest, team, ben, 'A', 5, 'AC')
  const course = await storeCourse(source, ann, { students: [ben] })
  await storeTry(source, await storeAssignment(source, course, [problem]), ben, 'A', 'AC', { score: 100 / 3 })
  await source.drain()

  const paths = [
    ...['/me', '/links', '/stats/sale', `/posts/${post.id}/comments`, `/problems/${problem.id}`],
    ...[`/submissions/${judged.id}`, `/contests/${contest.id}/scoreboard`, `/courses/${course.id}/gradebook`],
  ]
  async function answersOf(server) {
    const client = createClient(() => server.url, ann.headers)
    const bodies = await Promise.all(paths.map(async (path) => expectStatus(await client.get(path), 200)))
    const image = await fetch(new URL(picture.media[0].url, server.url), { headers: ann.headers })
    const text = JSON.stringify(bodies).replaceAll(new URL(server.url).host, '')
    return [JSON.parse(text), image.status, Buffer.from(await image.arrayBuffer()).toString('hex')]
  }
  const answers = await answersOf(source)
  expect(answers[1]).toBe(200)
  await source.stopJobs()
  const waiting = await storeSubmission(source, ben, problem)
  await enqueueJudging(source, waiting)
  await source.stop()
  const before = hashesOf(source)

  const env = await newTarget(source)
  const { json, stderr } = await copy(source, env)
  expect(stderr).toMatch(/^Copying and checking files \(1 of \d+\)\n(.*\n)*Copying \w+ \(\d+% of all rows\)\n/)
  const count = storedFiles(source.dataDir).length
  expect(json).toMatchObject({
    is_current: true,
    is_same_secret: true,
    foreign_tables: [],
    missing_files: [],
    files: { count, sent: count },
  })
  expect(hashesOf(source)).toEqual(before)
  const counts = ['tokiba', 'clicks'].flatMap((name) =>
    inSqlite(source, name, (db) =>
      db
        .prepare(
          "select name from sqlite_master where type = 'table' and name not in ('schema_migrations', 'processes')",
        )
        .all()
        .map(({ name }) => [name, db.prepare(`select count(*) as rows from "${name}"`).all()[0].rows]),
    ),
  )
  expect(Object.fromEntries(json.tables.map(({ name, rows }) => [name, rows]))).toEqual(Object.fromEntries(counts))
  expect(await copy(source, env)).toMatchObject(failure(/already holds a copy that was finished and checked at 20/))

  // Without the judge's queue at first, so that the waiting submission changes no answer.
  const moved = await startTestServer({ ...env, TOKIBA_QUEUES: 'all,-judge' })
  expect(await answersOf(moved)).toEqual(answers)
  expect(await copy(source, env)).toMatchObject(failure(/Tokiba is running on the database/))
  await moved.restart({ TOKIBA_QUEUES: 'all' })
  const [annThere, benThere] = [await moved.logIn('ann'), await moved.logIn('ben')]
  expect((await annThere.get('/admin/audit?action=site.copy_database')).body.items).toMatchObject([
    { subject: source.dataDir, actor: null },
  ])
  expect(await untilJudged(benThere, waiting.id)).toMatchObject({ verdict: 'AC' })
  expect(await readTexts(benThere)).toEqual([picture.text, ODD_TEXT])
  expect((await annThere.post('/shorten', { url: TARGET, custom_alias: 'sale' })).status).toBe(409)
  expect(await visit(moved, 'sale')).toBe(TARGET)
  await moved.flushClicks()
  expect((await annThere.get('/stats/sale')).body.click_count).toBe(2)
})

test('beside a running server it copies one instant and says so, and a stopped run leaves nothing', async () => {
  const { source, ann } = await smallSource()
  const env = await newTarget(source)
  inSqlite(source, 'tokiba', (db) =>
    db.exec(`with recursive n (i) as (select 1 union all select i + 1 from n where i < 4500)
      insert into schedules select 'filler ' || i, i from n`),
  )
  // An uncommitted table of this name makes the copy wait in the middle of its transaction.
  const other = new Client(env.TOKIBA_DATABASE_URL)
  await other.connect()
  onTestFinished(() => other.end())
  const [{ pid }] = (await other.query('select pg_backend_pid() as pid')).rows
  const waiters = () =>
    runSql(env.TOKIBA_DATABASE_URL, 'select from pg_stat_activity where $1 = any(pg_blocking_pids(pid))', [pid])
  async function startHeld() {
    await other.query('begin; create table click_totals ()')
    const run = startCli(['db', 'copy', '--from', source.dataDir], { env })
    await expect.poll(waiters).toHaveLength(1)
    return run
  }

  for (const signal of ['SIGKILL', 'SIGINT']) {
    const { child, exited } = await startHeld()
    child.kill(signal)
    await other.query('rollback')
    expect(await exited).toMatchObject(signal === 'SIGINT' ? failure(/Interrupted/) : { signal })
    expect(await tablesIn(env)).toEqual([])
  }

  const { exited } = await startHeld()
  await shorten(ann, { custom_alias: 'late' })
  await other.end()
  const { stdout, stderr } = await exited
  expect(stderr).toContain('A server is running on the source')
  expect(stdout).toMatch(/Files: 1 checked .* 0 had to be copied.\n.*this copy lacks what was written after 20/)
  expect(await runSql(env.TOKIBA_DATABASE_URL, 'select short_key from links')).toEqual([{ short_key: 'sale' }])
  expect(await runSql(env.TOKIBA_DATABASE_URL, "select from schedules where name like 'filler%'")).toHaveLength(4500)
  expect(await visit(source, 'late')).toBe(TARGET)
})

test('a wrong setting or a faulty source is named, and the database stays empty', async () => {
  const { source } = await smallSource()
  await source.stop()
  const env = await newPlainTarget()
  async function expectRefusal(pattern, changes = {}, from = source) {
    expect(await copy(from, { ...env, ...changes })).toMatchObject(failure(pattern))
    expect(await tablesIn(env)).toEqual([])
  }
  const otherSecret = { TOKIBA_SECRET: 'x'.repeat(32) }
  await expectRefusal(/Set TOKIBA_DATABASE_URL/, { TOKIBA_DATABASE_URL: '' })
  await expectRefusal(/There is no .*tokiba.db.*--from/, {}, { dataDir: tempDataDir() })
  await expectRefusal(/another secret.*Set TOKIBA_SECRET_FILE=.*--new-secret/, otherSecret)

  const files = join(source.dataDir, 'files')
  renameSync(files, `${files}-away`)
  await expectRefusal(/is not the folder in which the old server kept its files/)
  renameSync(`${files}-away`, files)
  const [path] = storedFiles(source.dataDir)
  const content = readFileSync(path)
  writeFileSync(path, 'rot')
  await expectRefusal(`${path} is damaged`)
  writeFileSync(path, content)

  const change = (text) => inSqlite(source, 'tokiba', (db) => db.exec(`pragma foreign_keys = off; ${text}`))
  change("update credentials set user_id = user_id || '!'; create table backup_tool (n)")
  await expectRefusal(/Could not copy: .*"credentials" violates foreign key.*not present in table "users"/)
  change("update credentials set user_id = rtrim(user_id, '!')")

  expect((await copy(source, { ...env, ...otherSecret }, '--new-secret')).json).toMatchObject({
    is_same_secret: false,
    foreign_tables: ['backup_tool'],
  })
})

test('every file that the source has lost is named, and the rest is copied', async () => {
  const source = await startEmbedded()
  await publishImage(await source.signUp('ann'))
  await importProblem(source)
  await source.stop()
  const lost = storedFiles(source.dataDir)
  for (const path of lost) rmSync(path)
  const { json } = await copy(source, await newPlainTarget())
  expect(new Set(json.missing_files.map((key) => key.split('/')[0])).size).toBe(2)
  expect(json.missing_files.map((key) => basename(key)).sort()).toEqual(lost.map((path) => basename(path)).sort())
})

test('without an object store, files and secret go to the new folder, or stay in the same one', async () => {
  const { source } = await smallSource()
  await source.stop()
  const before = hashesOf(source)
  const elsewhere = await newPlainTarget(join(tempDataDir(), 'new'))
  expect((await copy(source, elsewhere)).json).toMatchObject({ is_same_secret: true, files: { count: 1, sent: 1 } })
  const secret = join(elsewhere.TOKIBA_DATA_DIR, 'secret')
  expect(readFileSync(secret)).toEqual(readFileSync(join(source.dataDir, 'secret')))
  expect(statSync(secret).mode & 0o777).toBe(0o600)

  const inPlace = await runCli(['db', 'copy', '--json'], { env: await newPlainTarget(source.dataDir) })
  expect(inPlace.json).toMatchObject({ is_same_secret: true, files: { count: 1, sent: 0 } })
  expect(hashesOf(source)).toEqual(before)
})

test('a source that had its secret and its bucket as settings needs the same ones', async ({ skip }) => {
  if (!services.s3Env) missing(skip, 'needs weed')
  const own = { ...services.s3Env, TOKIBA_S3_PREFIX: `old-${Date.now()}`, TOKIBA_SECRET: 'y'.repeat(32) }
  const { source } = await smallSource(own)
  await source.stop()
  const env = await newPlainTarget()
  expect(await copy(source, env)).toMatchObject(failure(/Set the TOKIBA_SECRET that the old server had/))
  expect(await copy(source, { ...env, ...own, TOKIBA_S3_PREFIX: 'other' })).toMatchObject(
    failure(/in the bucket .*old-/),
  )
  expect((await copy(source, { ...env, ...own })).json).toMatchObject({
    is_same_secret: true,
    files: { count: 0 },
    missing_files: [],
  })
})
