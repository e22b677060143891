import { describe, expect, test } from 'vitest'
import { EXACT, pair, read, yaml } from '../../../../../test/harness/icpc.ts'
import { withContents } from '../../../../../test/harness/packages.ts'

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
