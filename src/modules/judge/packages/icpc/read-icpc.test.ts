import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { DOUBLING, openProblem, withContents, writePackage } from '../../../../../test/harness/packages.ts'

const EXACT = {
  kind: 'tokens',
  caseSensitive: false,
  spaceSensitive: false,
  absoluteTolerance: null,
  relativeTolerance: null,
}
const read = (changes, name?) => openProblem(writePackage(changes, name))
const yaml = (text) => ({ 'problem.yaml': text })
const pair = (name) => ({ [`data/${name}.in`]: '1\n', [`data/${name}.ans`]: '2\n' })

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

describe('validator flags', () => {
  test("a group adds to the problem's flags, and inherits or replaces those of the folder above", async () => {
    const { task } = await read({
      ...yaml('validator_flags: case_sensitive'),
      'data/testdata.yaml': 'output_validator_flags: float_tolerance 1e-3',
      'data/secret/a/testdata.yaml': 'on_reject: break',
      'data/secret/b/test_group.yaml': 'output_validator_args: [float_absolute_tolerance, 0.5]',
      'data/secret/c/testdata.yaml': 'output_validator_flags: ""',
      ...pair('secret/a/1'),
      ...pair('secret/b/deep/1'),
      ...pair('secret/c/1'),
    })
    const inherited = { ...EXACT, caseSensitive: true, absoluteTolerance: 0.001, relativeTolerance: 0.001 }
    expect(task.groups.map(({ name, checker }) => [name, checker])).toEqual([
      ['sample', inherited],
      ['secret', inherited],
      ['secret/a', inherited],
      ['secret/b/deep', { ...EXACT, caseSensitive: true, absoluteTolerance: 0.5 }],
      ['secret/c', { ...EXACT, caseSensitive: true }],
    ])
  })

  test("one test's own flags apply to it alone, and the order is kept", async () => {
    const { task } = await read({
      'data/secret/10.yaml': 'output_validator_args: [case_sensitive]',
      ...pair('secret/10'),
    })
    const tests = task.groups.flatMap(({ tests, checker }) =>
      tests.map(({ name }) => `${name} ${checker.caseSensitive}`),
    )
    expect(tests).toEqual(['sample/1 false', 'secret/1 false', 'secret/10 true', 'secret/2 false'])
    expect(new Set(task.groups.map(({ name }) => name)).size).toBe(task.groups.length)
  })

  test('constants are filled into flags, statements and solutions', async () => {
    const problem = withContents(
      await read({
        ...yaml('constants: {eps: {value: 0.01, tex: "10^{-2}"}, n: 50}'),
        'data/secret/test_group.yaml': 'output_validator_args: [float_tolerance, "{{eps}}"]',
        'statement/problem.en.md': '{{n}} {{eps.tex}} {{unknown}}',
        'statement/problem.sv.tex': '$\\constant{eps.tex}$',
        'submissions/accepted/double.js': '{{n}}',
      }),
    )
    expect(problem.task.groups[1].checker.absoluteTolerance).toBe(0.01)
    expect(problem.statements.map(({ file }) => file)).toEqual(['50 10^{-2} {{unknown}}', '$10^{-2}$'])
    expect(problem.solutions[0].file).toBe('50')
  })
})

describe('output validators', () => {
  test.each([
    ['problem_format_version: 2025-09', 'output_validator/'],
    ['problem_format_version: 2023-07-draft', 'output_validator/check/'],
    ['problem_format_version: 2023-07-draft', 'output_validators/check/'],
    ['validation: custom', 'output_validators/check/'],
    ['validation: custom', 'output_validators/'],
  ])('with "%s", one in %s comes with its headers, constants and flags', async (text, folder) => {
    const { task } = withContents(
      await read({
        ...yaml(`${text}\nvalidator_flags: first\nconstants: {n: 5}\nlimits: {validation_time: 3}`),
        [`${folder}check.cc`]: 'n = {{n}}',
        [`${folder}check.h`]: '',
        [`${folder}README.md`]: '',
        'data/secret/testdata.yaml': 'output_validator_flags: second',
      }),
    )
    expect(task.checkerProgram).toEqual({
      protocol: 'icpc',
      language: 'cpp',
      main: 'check.cc',
      files: [
        { name: 'check.cc', file: 'n = 5' },
        { name: 'check.h', file: '' },
      ],
      limits: { timeLimitMs: 3000 },
    })
    expect(task.groups.map(({ checker }) => checker)).toEqual([
      { kind: 'program', args: ['first'] },
      { kind: 'program', args: ['first', 'second'] },
    ])
  })

  test('a Python module starts from __main__.py', async () => {
    const { task } = await read({ 'output_validator/__init__.py': '', 'output_validator/__main__.py': '' })
    expect(task.checkerProgram.main).toBe('__main__.py')
  })

  test('an interactive problem shows its transcripts, and neither input nor answer', async () => {
    const { task, statements } = withContents(
      await read({
        ...yaml('validation: custom interactive'),
        'output_validators/talk.py': '',
        'data/sample/1.interaction': '<2\r\n>4\r\n',
        'data/secret/1.ans': null,
        'statement/problem.sv.tex': 'Hej',
      }),
    )
    expect([task.interactor.main, task.checkerProgram]).toEqual(['talk.py', undefined])
    expect(task.groups.map(({ isSample, checker }) => [isSample, checker.kind])).toEqual([
      [false, 'interactor'],
      [false, 'interactor'],
    ])
    expect(task.groups[1].tests[0].answer).toBe('')
    expect(statements[0].file).toMatch(/## Sample interaction 1\n.*\n {4}<2\n {4}>4\n$/s)
    expect(statements[1].file).toContain('\\begin{verbatim}\n<2\n>4\n\\end{verbatim}')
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

test.each([
  [yaml('type: scoring\ngrading: {objective: min}'), 'objective: min'],
  [{ 'output_validator/build': '', 'output_validator/a.c': '' }, 'build: output validators with build or run scripts'],
  [{ 'output_validators/a.c': '', 'output_validators/b/b.c': '' }, 'several output validators'],
  [{ 'output_validator/Check.hs': '' }, 'languages other than'],
  [{ 'output_validator/a.c': '', 'output_validator/b.py': '' }, 'mix languages'],
  [{ 'output_validator/a.py': '#!/usr/bin/python2' }, 'Python 2'],
  [yaml('type: multi-pass'), 'multi-pass problems'],
  [yaml('type: submit-answer'), 'submit-answer problems'],
  [yaml('problem_format_version: 2031-01\nlimits: other'), 'version 2031-01'],
  [yaml('languages: [python3]'), 'limits on languages'],
  [yaml('allow_file_writing: true'), 'write files'],
  [{ 'include/cpp/grader.cpp': '' }, 'include: files included'],
  [{ 'static_validator/check.py': '' }, 'static validators'],
  [{ 'domjudge-problem.ini': 'special_compare = float' }, 'special_compare'],
  [{ 'data/secret/1.files/extra.txt': '' }, 'extra input files'],
  [{ 'data/secret/1.yaml': 'args: [fast]' }, 'command-line arguments'],
  [{ 'data/testdata.yaml': 'grader_flags: accept_if_any_accepted' }, 'accept_if_any_accepted'],
])('%j is refused, since it would be judged wrongly', async (changes, feature) => {
  await expect(read(changes)).rejects.toMatchObject({
    code: 'package_unsupported',
    message: expect.stringContaining(feature),
  })
})

test.each([
  [{ 'data/secret/2.ans': null }, /^data\/secret\/2.ans: the answer file for 2.in is missing/],
  [{ 'data/secret/2.in': null }, /^data\/secret\/2.in: the input file for 2.ans is missing/],
  [pair('secrets/3'), /^data\/secrets\/3.in: a test must be in/],
  [{ 'data/secret/2.in': 'version https://git-lfs.github.com/spec/v1\n' }, /2.in: .*Git LFS/],
  [{ 'data/secret/2.in': '../sample/1.in' }, /2.in: this was a link/],
  [yaml('name: a\nname: b'), /^problem.yaml: this is not valid YAML .*line 2/],
  [yaml('name：全角'), /^problem.yaml: expected lines/],
  [yaml('limits: {time_limit: 2000}'), /^problem.yaml: limits.time_limit: expected a number of seconds/],
  [yaml('limits: {memory: 256MB}'), /^problem.yaml: limits.memory: expected a number of MiB/],
  [yaml('validation: custom'), /^problem.yaml: it needs an output validator/],
  [yaml('type: interactive'), /^problem.yaml: it needs an output validator/],
  [{ ...yaml(''), 'output_validators/a.c': '' }, /^problem.yaml: say "validation: custom"/],
  [{ 'data/sample/1.interaction': '' }, /1.interaction: .*does not say that the problem is interactive/],
  [{ 'data/secret/test_group.yaml': 'max_score: 5' }, /test_group.yaml: .*does not say "type: scoring"/],
  [yaml('type: pass'), /^problem.yaml: "pass" is not a type/],
  [yaml('validator_flags: float_tolerance'), /^problem.yaml: .*float_tolerance/],
  [{ 'data/secret/testdata.yaml': 'output_validator_flags: loose' }, /^data\/secret\/testdata.yaml: .*loose/],
  [{ '.timelimit': '' }, /^.timelimit: expected a number of seconds/],
  [{ 'statement/problem.sv.tex': '\\def\\a{\\a}\\a' }, /^statement\/problem.sv.tex: .*nested/],
])('%j is refused with the file and the cause', async (changes, message) => {
  await expect(read(changes)).rejects.toMatchObject({
    code: 'package_invalid',
    message: expect.stringMatching(message),
  })
})

test.each([
  ['nested maps', `a: ${'{'.repeat(30_000)}`, 'nested more than'],
  ['nested lists', '- '.repeat(15_000), 'nested more than'],
  ['thousands of keys', Array.from({ length: 3000 }, (_, n) => `k${n}:`).join('\n'), 'tokens'],
  ['a map merged into itself', 'a: &a {<<: *a}', 'merge keys'],
  ['a list that holds itself', 'name: &a [*a]', 'name: expected'],
])('YAML with %s is refused before it can exhaust the stack or the processor', async (_, text, cause) => {
  await expect(read(yaml(text))).rejects.toMatchObject({
    code: 'package_invalid',
    message: expect.stringContaining(cause),
  })
})
