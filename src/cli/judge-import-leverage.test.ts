import { afterAll, beforeEach, expect, test } from 'vitest'
import { runCli, startCli } from '../../test/harness/cli.ts'
import { expectStatus } from '../../test/harness/client.ts'
import { judgeOf } from '../../test/harness/contests.ts'
import { allStoredText } from '../../test/harness/installation.ts'
import { RIGHT, submitAndWait } from '../../test/harness/judge.ts'
import {
  BULK_SUBMISSIONS,
  buildLeverage,
  keyedHash,
  OLD_KEY,
  saltedHash,
  writeTestData,
} from '../../test/harness/leverage.ts'
import { needs } from '../../test/harness/needs.ts'
import { startTestServer } from '../../test/harness/server.ts'
import { startMariadb } from '../../test/harness/services/mariadb.ts'
import { tempDir } from '../../test/harness/temp-dir.ts'

let mariadb
let url

beforeEach(async ({ skip }) => {
  needs(skip, 'mariadbd', 'mariadb-install-db')
  mariadb ??= await startMariadb()
  url ??= await buildLeverage(mariadb)
})
afterAll(() => mariadb?.stop())

const argsFor = (from = url) => [
  ...['judge', 'import-leverage', from, '--test-data', writeTestData(), '--time-zone', 'Asia/Shanghai'],
]
const withKey = (server) => ({ env: { ...server.env, PASSWORD_HMAC_KEY: OLD_KEY } })
const rowsOf = (server, table) => judgeOf(server).db.primary.selectFrom(table).selectAll().execute()
const read = async (person, path) => expectStatus(await person.get(path), 200)
const remarksOf = ({ remarks }) => Object.fromEntries(remarks.map(({ code, items }) => [code, items]))

/** As the command does it, without the seconds that starting one takes. */
function importInside({ app }, options) {
  const usual = { url, testData: writeTestData(), timeZone: 'Asia/Shanghai', passwordKey: OLD_KEY, isDryRun: false }
  return app.modules.judge.importLeverage(app.accounts.newcomers, { ...usual, ...options })
}

async function importInto(server, flags = []) {
  const { status, stderr, json } = await runCli([...argsFor(), '--json', ...flags], withKey(server))
  expect(status, stderr).toBe(0)
  return json
}

test('a school arrives through a read-only account, as its dry run said, with its counters right', async ({ skip }) => {
  needs(skip, 'gcc', 'python3')
  const server = await startTestServer()
  const operator = await server.signUp('admin', 'admin')
  const dry = await importInto(server, ['--dry-run'])
  for (const table of ['problems', 'leverage_rows', 'leverage_terms', 'old_password_keys']) {
    expect(await rowsOf(server, table)).toEqual([])
  }
  expect(await rowsOf(server, 'users')).toHaveLength(1)

  const report = await importInto(server)
  expect(report).toEqual({ ...dry, is_dry_run: false })
  const short = report.tables.filter(({ rows, carried }) => rows !== carried)
  expect(short.map(({ table, rows, carried }) => [table, rows, carried])).toEqual([
    ['contest', 3, 2],
    ['submission', BULK_SUBMISSIONS + 12, BULK_SUBMISSIONS + 11],
    ['submission_misc', BULK_SUBMISSIONS + 12, BULK_SUBMISSIONS + 11],
  ])
  expect(remarksOf(report)).toMatchObject({
    ...{ renamed: ['admin is admin-leverage', 'me is Me'], exact_name: ['tom'], no_password: ['bare'] },
    ...{ no_tests: ['P1003: there is no folder p/1003'], contest_left: ['All year: it is longer than 31 days'] },
    ...{ orphan: ['submission 11'], no_verdict: ['10'], language: ['9'], not_a_run: ['7'], suspended: ['banned'] },
  })
  expect(report.tables_left).toEqual([{ table: 'match', rows: 1 }])
  expect(report.columns_left).toContain('contest_user.password')
  await server.drain()

  const zhang = await server.logIn('张 三', 'ｐａｓｓ①')
  expect(await read(zhang, '/me/details')).toEqual({
    ...{ real_name: '张三', college: '计算机学院', major: '软件工程', class_name: '1班', year: '2022' },
  })
  expect((await read(zhang, '/problems')).items.map(({ slug }) => slug)).toEqual(['p1000', 'p1001', 'p1004'])
  const problem = await read(zhang, '/problems/p1000')
  // The sealed contest's run is in neither counter.
  expect(problem).toMatchObject({ title: '两倍', tags: ['数论', '数学'], difficulty: 4, time_limit_ms: 1500 })
  expect(problem).toMatchObject({ memory_limit_kb: 65_536, submission_count: 4, accepted_count: 2 })
  const ranking = await read(zhang, '/ranking')
  expect(ranking.items.map(({ user, solved_count }) => [user.username, solved_count])).toEqual([
    ['Tom', 2],
    ['张 三', 1],
  ])

  const { items: own } = await read(zhang, '/submissions?author=me')
  expect(own.map(({ verdict }) => verdict)).toEqual(['JE', 'WA', 'AC', 'CE', 'WA'])
  expect(await read(zhang, `/submissions/${own[2].id}`)).toMatchObject({
    ...{ source: '// 你好 😀\nint main() {}', language: 'cpp', time_ms: 11, memory_kb: 2048 },
    ...{ created_at: '2023-04-01T01:30:59.000Z', tests: [{ verdict: 'AC' }, { verdict: 'AC' }] },
  })
  const contest = (await rowsOf(server, 'contests')).find(({ title }) => title === '新生赛')
  expect(contest.languages).toBe('["cpp","python"]')
  expect((await read(zhang, `/contests/${contest.id}/scoreboard`)).items).toMatchObject([
    { name: '小张', solved: 1, penalty: 50, is_official: true },
    { name: 'Tom', solved: 1, penalty: 270, is_official: false },
  ])

  const [course] = await rowsOf(server, 'courses')
  expect((await read(zhang, `/courses/${course.id}`)).title).toBe('程序设计')
  expect(await read(zhang, `/submissions/${own[1].id}`)).toMatchObject({
    score: 50,
    assignment: { problem_title: 'Homework' },
  })
  const teacher = await server.logIn('wang', 'teach')
  const gradebook = await read(teacher, `/courses/${course.id}/gradebook`)
  expect(Object.fromEntries(gradebook.items.map(({ student, total }) => [student.name, total.points]))).toEqual({
    张三: 100,
    Tom: 200,
  })
  const places = await rowsOf(server, 'assignment_problems')
  expect(Object.fromEntries(places.map(({ label, is_borrowed }) => [label, is_borrowed]))).toEqual({ A: 0, B: 1 })
  expect((await rowsOf(server, 'course_classes')).map(({ name }) => name).sort()).toEqual(['1班', '2班'])

  const verdictOf = async (slug, source) =>
    (await submitAndWait(operator, await read(operator, `/problems/${slug}`), source)).verdict
  expect(await verdictOf('p1002', RIGHT)).toBe('AC')
  for (const slug of ['p1001', 'p1004']) {
    expect([await verdictOf(slug, 'console.log(3, 7)'), await verdictOf(slug, 'console.log(3, 8)')]).toEqual([
      'AC',
      'WA',
    ])
  }
})

test('old names and passwords log in, are never stored bare, and the passwords are replaced', async () => {
  const server = await startTestServer()
  const statusOf = async (username, password) => (await server.guest.post('/auth/login', { username, password })).status
  const hashOf = async ({ id }) =>
    (await rowsOf(server, 'credentials')).find(({ user_id }) => user_id === id).secret_hash

  expect(remarksOf(await importInside(server, { passwordKey: undefined })).key_needed).toContain('tom')
  expect(await statusOf('tom', 'small tom')).toBe(401)
  expect(remarksOf(await importInside(server)).key_needed).toBeUndefined()
  await server.stop()
  const stored = await allStoredText(server.env)
  expect(stored).toContain('old-keyed::$argon2id$')
  for (const secret of [OLD_KEY, keyedHash('small tom'), saltedHash('big tom').slice(-128), 'plain text']) {
    expect(stored).not.toContain(secret)
  }
  await server.restart()

  const wrong = [
    ['tom', 'big tom'],
    ['Tom', 'small tom'],
    ['tom', keyedHash('small tom')],
    ['张 三', 'pass1'],
    ['bare', 'plain text'],
  ]
  for (const pair of wrong) expect(await statusOf(...pair)).toBe(401)
  expect(await statusOf('banned', 'banned')).toBe(403)
  const right = [
    ['tom', 'small tom'],
    ['TOM', 'big tom'],
    ['me', 'myself'],
    ['张 三', 'ｐａｓｓ①'],
  ]
  const names = []
  const other = await server.logIn('admin', 'root of all')
  for (const pair of right) {
    const [person] = await Promise.all([server.logIn(...pair), server.logIn(...pair)])
    expect(await hashOf(person)).toMatch(/^\$argon2id\$/)
    expect((await read(other, `/solvers/${encodeURIComponent(person.username)}`)).user.id).toBe(person.id)
    names.push(person.username)
  }
  expect(names).toEqual(['tom', 'Tom', 'Me', '张 三'])
})

test('an import that was killed and run again gives the same result, and a repeat adds nothing', async () => {
  const [whole, killed] = [await startTestServer(), await startTestServer()]
  const expected = await importInside(whole)
  for (const moment of [/Copied \d+ of \d+ problems/, /Copied \d+ of \d+ submissions/]) {
    const { child, output, exited } = startCli(argsFor(), withKey(killed))
    child.stderr.on('data', () => moment.test(output.stderr) && child.kill('SIGKILL'))
    expect((await exited).signal).toBe('SIGKILL')
  }
  const resumed = await importInside(killed)
  const { added, carried } = resumed.tables.find(({ table }) => table === 'submission')
  expect(added).toBeGreaterThan(0)
  expect(added).toBeLessThan(carried)
  const repeated = await importInside(killed)
  expect(repeated).toEqual({ ...expected, tables: expected.tables.map((counts) => ({ ...counts, added: 0 })) })

  const tables = `users school_details problems problem_tags submissions submission_sources judgings contest_problems
    contest_entrants contest_members contest_runs courses course_classes course_members assignments assignment_problems
    assignment_tries`
  for (const table of tables.split(/\s+/)) {
    const contentOf = async (server) => (await rowsOf(server, table)).map((row) => JSON.stringify(row)).sort()
    const content = await contentOf(whole)
    expect(content.length, table).toBeGreaterThan(0)
    expect(await contentOf(killed), table).toEqual(content)
  }
  await expect(importInside(killed, { timeZone: 'UTC' })).rejects.toThrow('--time-zone Asia/Shanghai')
})

test('a wrong address, password, database or folder is explained, and nothing is stored', async () => {
  const server = await startTestServer()
  await mariadb.root.query("create database other; grant select on other.* to reader@'127.0.0.1'")
  const mistakes = [
    [{ url: 'school' }, 'mysql://USER@HOST:PORT/DATABASE'],
    [{ url: url.replace('/school', '/other') }, 'not a Leverage database'],
    [{ testData: tempDir() }, 'folders such as p/1000'],
  ]
  for (const [given, message] of mistakes) await expect(importInside(server, given)).rejects.toThrow(message)
  const { status, stderr } = await runCli(argsFor(url.replace('p%40ss', 'not-it')), withKey(server))
  expect([status, stderr]).toEqual([1, expect.stringContaining('Access denied')])
  expect(stderr).not.toMatch(/not-it|\n\s+at /)
  expect(await rowsOf(server, 'users')).toEqual([])
})
