import { createHash, createHmac, pbkdf2Sync } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { tempDir } from './temp-dir.ts'

export const OLD_KEY = 'the one key of the old site'
export const BULK_SUBMISSIONS = 3000

export const keyedHash = (password) =>
  createHmac('sha256', OLD_KEY).update(createHash('md5').update(password).digest('hex')).digest('hex')
export const saltedHash = (password, salt = '00ff'.repeat(8)) =>
  `pbkdf2:${salt}:${pbkdf2Sync(password, salt, 100_000, 64, 'sha256').toString('hex')}`

const some = (type, names) => names.split(' ').map((name) => `\`${name}\` ${type}`)
const id = 'id int auto_increment primary key'
const [numbers, flags, texts, times] = ['int', 'bool not null default 0', 'varchar(255)', 'datetime'].map(
  (type) => (names) => some(type, names),
)
const counters = some('int not null default 999', 'submits accepts')
const stamps = some("datetime(6) not null default '2023-01-01 08:00:00'", 'createdAt updatedAt')

/** Leverage's tables and columns, without the foreign keys, so that rows may be orphans. */
const TABLES = {
  user: [
    ...[id, texts('username password nickname sex authority certifiedName grade college profession class')],
    ...['status int not null default 0', times('statusEndsAt'), counters, stamps],
  ],
  tag: [id, texts('name'), numbers('parentId')],
  problem: [
    ...[id, texts('prefix title source'), 'content text', flags('restricted closed'), counters, stamps],
    numbers('logicId timeLimit memoryLimit difficulty cases createrId spjId'),
  ],
  problem_tags_tag: [numbers('problemId tagId')],
  submission: [id, numbers('userId problemId language time memory status courseId contestId'), stamps],
  submission_misc: ['submissionId int primary key', some('text', 'judgeResult code compileErrorMsg')],
  contest: [
    ...[id, texts('name description enabledLanguageJSON'), times('startTime endTime registrationEndTime'), stamps],
    ...[numbers('penalty freezeTime deviceBindType')],
    flags('public scoreByPoint openForRegistration fullyFreeze allowDirectLogin'),
  ],
  contest_user: [numbers('contestId userId'), texts('password room seat'), flags('wildcard'), counters],
  contest_problem: [numbers('contestId problemId weight'), texts('label color'), counters],
  course: [
    ...[id, texts('name teacher notification enabledLanguageJSON'), times('startTime endTime')],
    ...[flags('archived scoreByPoint'), stamps],
  ],
  course_user: [numbers('courseId userId'), texts('courseClass'), times('bannedUntil'), counters],
  course_problem: [numbers('courseId problemId weight threshold'), counters],
  match: [id],
}

/** Accepts any two numbers that add up to the input. */
const CHECKER = `#include <stdio.h>
int main(void) {
  int n, a, b, unused;
  if (fscanf(fdopen(3, "r"), "%d", &n) != 1 || fscanf(fdopen(4, "r"), "%d", &unused) != 1) return 99;
  puts(scanf("%d %d", &a, &b) == 2 && a + b == n ? "AC" : "WA");
}
`
const PYTHON_CHECKER =
  "print('AC' if sum(map(int, input().split())) == int(open(3).read()) and open(4).read() else 'WA')\n"

const cases = (...kinds) => JSON.stringify(kinds.map((kind, at) => ({ kind, time: 10 + at, memory: 2 ** 21 })))
const [AC, WA, CE, PENDING] = [0, 1, 4, 9]

function schoolRows() {
  const problem = (id, logicId, title, more) => ({
    ...{ id, prefix: 'p', logicId, title, content: '#### 题目描述\n\n求 $2n$。', source: '校赛', createrId: 2 },
    ...{ timeLimit: 1500, memoryLimit: 64, cases: 2, createdAt: `2023-02-0${id} 08:00:00`, ...more },
  })
  const sent = (id, userId, problemId, status, createdAt, more) => ({
    ...{ id, userId, problemId, status, createdAt, language: 1, time: 21, memory: 2 ** 21, ...more },
  })
  const held = (id, name, day, more) => ({
    ...{ id, name, startTime: `${day} 09:00:00`, endTime: `${day} 14:00:00`, penalty: 20, public: 1, ...more },
  })
  const submission = [
    sent(1, 2, 2, WA, '2023-03-01 08:00:00', { language: 0 }),
    sent(2, 2, 5, WA, '2023-03-01 08:00:00', { language: 9 }),
    sent(3, 3, 1, WA, '2023-04-01 09:10:00', { contestId: 1 }),
    sent(4, 3, 1, CE, '2023-04-01 09:20:00', { contestId: 1 }),
    sent(5, 3, 1, AC, '2023-04-01 09:30:59', { contestId: 1 }),
    sent(6, 4, 1, AC, '2023-04-01 13:30:00', { contestId: 1 }),
    sent(7, 4, 2, AC, '2023-04-01 15:00:00', { contestId: 1 }),
    sent(8, 3, 3, WA, '2023-09-10 10:00:00', { courseId: 1 }),
    sent(9, 4, 3, AC, '2023-09-11 10:00:00', { courseId: 1, language: 8 }),
    sent(10, 3, 1, PENDING, '2023-10-01 10:00:00'),
    sent(11, 404, 1, AC, '2023-10-02 10:00:00'),
    sent(12, 5, 1, AC, '2023-05-01 10:00:00', { contestId: 2 }),
    ...Array.from({ length: BULK_SUBMISSIONS }, (_, at) => sent(100 + at, 6, 2, WA, '2024-01-01 10:00:00')),
  ]
  const details = {
    1: { code: CHECKER },
    2: { code: PYTHON_CHECKER },
    4: { compileErrorMsg: 'expected ;' },
    5: { code: '// 你好 😀\0\nint main() {}', judgeResult: cases('Accepted', 'Accepted') },
    8: { judgeResult: cases('Accepted', 'WrongAnswer') },
  }
  const details3 = { certifiedName: '张三', college: '计算机学院', profession: '软件工程', class: '1班', grade: '2022' }
  return {
    user: [
      { id: 1, username: 'admin', password: saltedHash('root of all'), authority: 'superadmin' },
      { id: 2, username: 'wang', password: keyedHash('teach'), authority: 'supervisor', certifiedName: '王老师' },
      { id: 3, username: '张 三', password: keyedHash('ｐａｓｓ①'), nickname: '小张', ...details3 },
      { id: 4, username: 'Tom', password: saltedHash('big tom') },
      { id: 5, username: 'tom', password: keyedHash('small tom') },
      { id: 6, username: 'me', password: keyedHash('myself') },
      { id: 7, username: 'banned', password: keyedHash('banned'), status: 2 },
      { id: 8, username: 'bare', password: 'plain text' },
    ],
    tag: [
      { id: 1, name: '数学' },
      { id: 2, name: '数论', parentId: 1 },
    ],
    problem: [
      problem(1, 1000, '两倍', { difficulty: 2 }),
      problem(2, 1001, 'Split', { spjId: 1, cases: 1 }),
      problem(3, 1002, 'Homework', { restricted: 1 }),
      problem(4, 1003, 'Lost'),
      problem(5, 1004, 'Split again', { spjId: 2, cases: 1, createrId: 1 }),
    ],
    problem_tags_tag: [{ problemId: 1, tagId: 2 }],
    submission,
    submission_misc: submission.map(({ id }) => ({ submissionId: id, code: `// ${id}`, ...details[id] })),
    contest: [
      held(1, '新生赛', '2023-04-01', { freezeTime: 60, enabledLanguageJSON: '[1,2,9]' }),
      held(2, 'Sealed', '2023-05-01', { fullyFreeze: 1 }),
      held(3, 'All year', '2023-01-01', { endTime: '2023-12-31 00:00:00' }),
    ],
    contest_user: [
      { contestId: 1, userId: 3, room: 'A', seat: '7', password: 'only for this contest' },
      { contestId: 1, userId: 4, wildcard: 1 },
      { contestId: 2, userId: 5 },
    ],
    contest_problem: [
      { contestId: 1, problemId: 2, label: 'B', weight: 1 },
      { contestId: 1, problemId: 1, label: 'A', weight: 1, color: '#F00' },
      { contestId: 2, problemId: 1, weight: 1 },
    ],
    course: [
      {
        ...{ id: 1, name: '程序设计', teacher: '王老师', notification: '欢迎', scoreByPoint: 1 },
        ...{ startTime: '2023-09-01 00:00:00', endTime: '2024-01-15 00:00:00' },
      },
    ],
    course_user: [
      { courseId: 1, userId: 3, courseClass: '1班' },
      { courseId: 1, userId: 4, courseClass: '2班' },
    ],
    course_problem: [
      { courseId: 1, problemId: 3, weight: 2 },
      { courseId: 1, problemId: 5, weight: 1 },
    ],
    match: [{ id: 1 }],
  }
}

/** A small school's database, and the address of an account that can only read it. */
export async function buildLeverage({ root, port }) {
  await root.query("create database school character set utf8mb4; use school; set sql_mode = ''")
  for (const [table, rows] of Object.entries(schoolRows())) {
    await root.query(`create table \`${table}\` (${TABLES[table].flat()})`)
    const columns = [...new Set(rows.flatMap(Object.keys))]
    const values = rows.map((row) => `(${columns.map((name) => (name in row ? root.escape(row[name]) : 'default'))})`)
    await root.query(`insert into \`${table}\` (${columns.map((name) => `\`${name}\``)}) values ${values}`)
  }
  await root.query(
    "create user reader@'127.0.0.1' identified by 'p@ss'; grant select on school.* to reader@'127.0.0.1'",
  )
  return `mysql://reader:p%40ss@127.0.0.1:${port}/school`
}

export function writeTestData() {
  const folder = tempDir()
  const doubling = { '1.in': '1\r\n', '1.out': '2\r\n', '2.in': '21\n', '2.out': '42\n', keep: '' }
  const split = { '1.in': '10\n', '1.out': '5 5\n' }
  for (const [number, files] of Object.entries({ 1000: doubling, 1001: split, 1002: doubling, 1004: split })) {
    for (const [name, text] of Object.entries(files)) {
      const path = join(folder, 'p', number, name)
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, text)
    }
  }
  return folder
}
