import { expect, test } from 'vitest'
import { PNG, POLYGON, polygonXml, readFiles, refusal, testsOf } from '../../../../../test/harness/formats.ts'

const read = (changes = {}) => readFiles({ ...POLYGON, ...changes })
const withXml = (parts, changes = {}) => read({ 'problem.xml': polygonXml(parts), ...changes })
const INTERACTOR = '<interactor><source path="files/talk.cpp" type="cpp.g++17"/></interactor>'
const TALK = { 'files/talk.cpp': '#include "testlib.h"' }

test('a package gives limits, clean tests, a checker and a statement', async () => {
  const problem = await read()
  expect(testsOf(problem)).toEqual([
    ['1', '2\n', '4\n', true],
    ['2', '-7\n', '-14\n', false],
  ])
  expect(problem).toMatchObject({
    slug: 'doubling',
    title: 'Doubling',
    task: {
      limits: { timeLimitMs: 3000, memoryLimitKb: 262_144 },
      checkerProgram: { protocol: 'testlib', language: 'python', main: 'check.py' },
    },
    statements: [{ language: 'en', format: 'latex', file: 'Print $2n$.\n\n\\section*{Input}\nOne integer.\n\n' }],
    notes: [],
  })
  expect(problem.task.scoring).toBeUndefined()
})

test('each language keeps its own picture of the same name', async () => {
  const sections = (language) => ({
    [`statement-sections/${language}/legend.tex`]: '\\includegraphics[scale=1]{map.png}',
    [`statement-sections/${language}/map.png`]: language,
  })
  const { statements, assets } = await read({ ...sections('english'), ...sections('russian') })
  expect(statements.map(({ language, title }) => [language, title])).toEqual([
    ['en', 'Doubling'],
    ['ru', 'Удвоение'],
  ])
  expect(assets).toEqual([
    { name: 'en/map.png', file: 'english' },
    { name: 'ru/map.png', file: 'russian' },
  ])
})

test('without sections the HTML is used, less its header and samples, and else the PDF', async () => {
  const pdf = { 'statement-sections/english/legend.tex': null, 'statements/.pdf/english/problem.pdf': '%PDF' }
  const [header, legend, samples, note] = ['header', 'legend', 'sample-tests', 'note'].map(
    (name) => `<DIV class="${name}"><IMG src="${name}.png"></DIV>`,
  )
  const html = {
    'statements/.html/english/problem.html': header + legend + samples + note,
    'statements/.html/english/legend.png': PNG,
  }
  expect(await read({ ...pdf, ...html })).toMatchObject({
    statements: [{ format: 'html', file: legend + note }],
    assets: [{ name: 'legend.png' }],
  })
  expect((await read(pdf)).statements).toMatchObject([{ format: 'pdf', file: '%PDF' }])
})

test.each([
  ['an interactor', { assets: INTERACTOR }, { ...TALK, 'files/testlib.h': '' }],
  ['a replaced answer', {}, { 'statement-sections/english/example.01.a': '4.0' }],
])("with %s, the statement's examples are shown and the tests are not", async (_, parts, changes) => {
  const problem = await withXml(parts, changes)
  expect(problem.task.groups.map(({ isSample }) => isSample)).toEqual([false])
  expect(problem.statements[0].file).toContain('\\section*{Example 1}')
})

test('groups keep their points, policies and dependencies', async () => {
  const { task } = await withXml({
    tests: '<test group="b" points="70.0"/><test group="a" points="30"/>',
    groups: `<group name="a" points-policy="each-test"/>
      <group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>`,
  })
  expect(task.scoring).toMatchObject({
    maxScore: 100,
    members: [
      { name: 'group a', onFailure: 'continue', members: [{ test: '2', acceptScore: 30 }] },
      { name: 'group b', zeroOnFailure: true, requires: ['group a'], members: [{ test: '1', acceptScore: 70 }] },
    ],
  })
})

test('named files and the tags of solutions are kept', async () => {
  const tags = ['main', 'rejected', 'time-limit-exceeded-or-accepted', 'do-not-run']
  const solutions = tags.map((tag) => `<solution tag="${tag}"><source path="${tag}.py" type="python.2"/></solution>`)
  const problem = await withXml(
    { judging: 'input-file="input.txt" output-file=""', assets: `<solutions>${solutions.join('')}</solutions>` },
    Object.fromEntries(tags.map((tag) => [`${tag}.py`, ''])),
  )
  expect(problem).toMatchObject({
    task: { namedFiles: { input: 'input.txt', output: null } },
    solutions: [
      { expected: 'AC', language: 'python2' },
      { expected: 'rejected' },
      { rules: [{ permitted: ['AC', 'TLE'] }] },
    ],
    notes: ['Ignored among the solutions: do-not-run.py.'],
  })
})

test.each([
  [
    {},
    { 'tests/02.a': null },
    refusal('invalid', 'tests/02.a: the answer file is missing; the full package is needed'),
  ],
  [{}, { 'files/check.py': null }, refusal('invalid', 'files/check.py')],
  [{ tests: '<test/>' }, {}, refusal('invalid', '<test-count>')],
  [{ judging: 'input-file="../x"' }, {}, refusal('invalid', 'plain file name')],
  [{}, { 'problem.xml': '<!DOCTYPE problem [<!ENTITY a "b">]><problem/>' }, refusal('invalid', 'declares entities')],
  [{}, { 'problem.xml': polygonXml().replace('python.3', 'java8') }, refusal('unsupported', 'other than C, C++')],
  [{ assets: INTERACTOR }, TALK, refusal('unsupported', 'without a testlib.h')],
  [{ judging: 'run-count="2"' }, {}, refusal('unsupported', 'twice')],
  [{ assets: '<scorer/>' }, {}, refusal('unsupported', 'scorers')],
])('a package is refused with its cause (%#)', async (parts, changes, expected) => {
  await expect(withXml(parts, changes)).rejects.toMatchObject(expected)
})
