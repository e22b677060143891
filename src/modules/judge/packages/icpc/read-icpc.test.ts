import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { EXACT, read, yaml } from '../../../../../test/harness/icpc.ts'
import { DOUBLING, withContents } from '../../../../../test/harness/packages.ts'

test('a package gives its limits, tests, statement and solutions', async () => {
  expect(withContents(await read({}))).toEqual({
    slug: 'doubling',
    title: 'Doubling',
    task: {
      limits: { timeLimitMs: 1000, memoryLimitKb: 262_144, outputLimitKb: 8192 },
      groups: [
        { name: 'sample', isSample: true, checker: EXACT, tests: [{ name: 'sample/1', input: '2\n', answer: '4\n' }] },
        {
          name: 'secret',
          isSample: false,
          checker: EXACT,
          tests: [
            { name: 'secret/1', input: '-7\n', answer: '-14\n' },
            { name: 'secret/2', input: '1000\n', answer: '2000\n' },
          ],
        },
      ],
    },
    statements: [{ language: 'en', title: 'Doubling', format: 'markdown', file: DOUBLING['statement/problem.en.md'] }],
    assets: [],
    solutions: [
      {
        path: 'submissions/accepted/double.js',
        expected: 'AC',
        file: DOUBLING['submissions/accepted/double.js'],
        rules: [{ permitted: ['AC'], boundsTimeLimit: true }],
      },
    ],
    skippedSolutions: [],
    credit: { author: null, source: null, license: null },
    tags: [],
    notes: [],
  })
})

test('tests alone are enough, and each default is stated', async () => {
  const secretOnly = Object.keys(DOUBLING).filter((path) => !path.startsWith('data/secret'))
  const problem = await read(Object.fromEntries(secretOnly.map((path) => [path, null])))
  expect(problem.title).toBe('doubling')
  expect(problem.task.limits).toEqual({ timeLimitMs: 2000, memoryLimitKb: 1_048_576, outputLimitKb: 8192 })
  expect(problem.notes.join('\n')).toMatch(/no problem.yaml.*no time limit, so 2 s.*1024 MiB.*no statement/s)
})

describe('settings', () => {
  test.each([
    [{ ...yaml(''), '.timelimit': '2.5\r\n' }, 2500],
    [{ ...yaml(''), 'domjudge-problem.ini': '; note\nname = "A; B"\ntimelimit=\'3\'\n' }, 3000],
    [{ ...yaml(''), '.timelimit': '4', 'domjudge-problem.ini': 'timelimit = 3 ; old' }, 4000],
    [yaml('limits:\n\u00a0\u00a0time_limit:\u00a05'), 5000],
    [yaml('limits:\n\u3000time_limit:\u30006'), 6000],
    [{ ...yaml('limits: {time_limit: 0.25}'), '.timelimit': '4' }, 250],
  ])('the time limit of %j is %i ms', async (changes, timeLimitMs) => {
    expect((await read(changes)).task.limits.timeLimitMs).toBe(timeLimitMs)
  })

  test('the default output limit leaves room for a large answer', async () => {
    const problem = await read({ 'data/secret/2.ans': '1\n'.repeat(5 * 1024 * 1024) })
    expect(problem.task.limits.outputLimitKb).toBe(20 * 1024)
  })

  test('a name that looks like a number stays as it is written', async () => {
    expect((await read(yaml('name: 007'))).title).toBe('007')
  })

  test('credits keep the names and lose the addresses', async () => {
    const credits = 'credits:\n  authors: [Ann <ann@example.com>, {name: Ben}]\nsource: {name: Cup}\nlicense: cc0'
    expect((await read(yaml(credits))).credit).toEqual({ author: 'Ann, Ben', source: 'Cup', license: 'cc0' })
  })

  test('a misspelt key is reported', async () => {
    const { notes } = await read(yaml('validator_flag: case_sensitive\nlimits: {timelimit: 5}'))
    expect(notes).toContain('Ignored in problem.yaml: validator_flag, limits.timelimit.')
  })

  test.each([
    ['Two Sum (v2)', 'name: X', /^two-sum-v2$/],
    ['Café', 'name: X', /^cafe$/],
    ['足し算', 'name: {ja: 足し算, en: Adding Up}', /^adding-up$/],
    ['足し算', 'name: 足し算', /^problem-[\da-f]{8}$/],
    ['問題1', '', /^1-[\da-f]{8}$/],
    ['x'.repeat(100), '', /^x{55}-[\da-f]{8}$/],
  ])('the folder %s with "%s" has the slug %s', async (folder, text, slug) => {
    expect((await read(yaml(text), folder)).slug).toMatch(slug)
  })
})

describe('statements and solutions', () => {
  test('each language gets its best format and its own title, English first', async () => {
    const problem = await read({
      ...yaml('name: {ja: 二倍}'),
      'statement/problem.en.md': null,
      'problem_statement/problem.tex': '\\problemname{Twice as \\emph{Big}}\n\\input{rest}\n%\\input{hidden}',
      'problem_statement/rest.tex': 'The rest.',
      'problem_statement/hidden.tex': 'one\ntwo',
      'problem_statement/problem.pdf': '%PDF',
      'problem_statement/problem.ja.md': '本文',
      'problem_statement/problem.de.pdf': '%PDF',
    })
    expect(problem.statements.map(({ language, format, title }) => [language, format, title])).toEqual([
      ['en', 'latex', 'Twice as Big'],
      ['de', 'pdf', null],
      ['ja', 'markdown', '二倍'],
    ])
    expect(readFileSync(problem.statements[0].file, 'utf8')).toMatch(/\nThe rest\.\n%\\input\{hidden\}$/)
  })

  test("DOMjudge's HTML statement is shown, with its pictures and an interactive problem's transcripts", async () => {
    const { statements, assets } = withContents(
      await read({
        ...yaml('validation: custom interactive'),
        'output_validators/talk.py': '',
        'data/sample/1.interaction': '<a\n>4\n',
        'statement/problem.en.md': null,
        'problem.html': '<p>Guess.<img src="map.png"></p>',
        'map.png': 'map',
      }),
    )
    expect(statements).toMatchObject([{ language: 'en', format: 'html' }])
    expect(statements[0].file).toMatch(/^<p>Guess.*<pre>&lt;a\n&gt;4<\/pre>/s)
    expect(assets).toEqual([{ name: 'map.png', file: 'map' }])
  })

  test('a statement that another replaces is not read, however large', async () => {
    const { notes } = await read({ 'problem.html': 'x'.repeat(600_000) })
    expect(notes).toEqual(['problem.html is not used, as there is another statement in its language.'])
  })

  test('only the pictures that a statement uses are published, and a missing one is reported', async () => {
    const problem = await read({
      'statement/problem.en.md': '![](img/a%20map.png) ![](gone.png)',
      'statement/img/a map.png': 'map',
      'statement/solution.pdf': 'secret',
    })
    expect(withContents(problem).assets).toEqual([{ name: 'img/a map.png', file: 'map' }])
    expect(problem.notes).toEqual(['statement/problem.en.md has pictures that cannot be shown: gone.png.'])
  })

  test("a solution's folder gives its verdict, and what cannot be run is reported", async () => {
    const { solutions, notes } = await read({
      'submissions/runtime_error/crash.c': '',
      'submissions/time_limit_exceeded/one/Slow.java': '',
      'submissions/wrong_answer/two/a.c': '',
      'submissions/wrong_answer/two/b.c': '',
      'submissions/maybe/x.py': '',
    })
    expect(solutions.map(({ path, expected }) => `${path} ${expected}`)).toEqual([
      'submissions/accepted/double.js AC',
      'submissions/runtime_error/crash.c RE',
      'submissions/time_limit_exceeded/one/Slow.java TLE',
    ])
    expect(notes).toEqual(['Ignored among the solutions: submissions/maybe/x.py, submissions/wrong_answer/two.'])
  })
})
