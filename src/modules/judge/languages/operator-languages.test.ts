import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { needs } from '../../../../test/harness/needs.ts'
import { ANY_SETUP, sandboxBench } from '../../../../test/harness/sandbox.ts'
import { tempDir } from '../../../../test/harness/temp-dir.ts'
import { packagePath } from '../../../platform/package.ts'
import { openGrader } from '../grading/index.ts'
import { LANGUAGES, languageOfFile } from './index.ts'
import { loadCatalogue } from './operator-languages.ts'

const bench = await sandboxBench()
const RUBY = { id: 'ruby', name: 'Ruby', programs: ['ruby'], source_name: 'a.rb', run: ['{program}'], self_test: 'x' }

function load(content, languages?) {
  const languageDefinitions = join(tempDir(), 'languages.yaml')
  writeFileSync(languageDefinitions, typeof content === 'string' ? content : stringify(content))
  return loadCatalogue({ languages, languageDefinitions })
}

test("the manual's example is a language that judges", async ({ skip }) => {
  needs(skip, 'perl')
  await bench.judgeFor(ANY_SETUP, skip)
  const { known } = load(/```yaml\n(.*?)```/s.exec(readFileSync(packagePath('docs/languages.md'), 'utf8'))[1])
  const grader = await openGrader({ ...bench.optionsFor(ANY_SETUP), languages: known })
  const request = { task: bench.task([['', '3']]), languageId: languageOfFile('a.pl', known) }
  const verdicts = []
  for (const source of ['use strict; print 3', 'print 4', 'print (', 'die', 'my $n = 2 ** 55; $_ = "x" x $n']) {
    verdicts.push((await grader.grade({ ...request, source })).verdict)
  }
  expect(verdicts).toEqual(['AC', 'WA', 'CE', 'RE', 'MLE'])
})

test('an entry replaces the built-in language of its id, and the setting chooses what is offered', () => {
  const { known, offered } = load([RUBY, { ...RUBY, id: 'c' }], ['ruby', 'c'])
  expect(known.map(({ id }) => id)).toEqual([...LANGUAGES.map(({ id }) => id), 'ruby'])
  expect(offered).toMatchObject([{ id: 'c', name: 'Ruby' }, { id: 'ruby' }])
  expect(() => load('', ['ruby'])).toThrow(/TOKIBA_LANGUAGES must list some of c, cpp/)
})

test.for([
  ['id: ruby', 'a list of languages'],
  ['- [', 'at line 1'],
  [`#${'x'.repeat(300_000)}`, 'at most 256 KiB'],
  [[RUBY, RUBY], 'defines ruby twice'],
  [[RUBY, { ...RUBY, self_test: undefined }], 'in language 2, self_test is missing'],
  [[{ ...RUBY, selftest: 'x' }], '"selftest"'],
  [[{ ...RUBY, source_name: '../a.rb' }], 'source_name must be a plain name'],
  [[{ ...RUBY, run: ['ruby', 'a.rb'] }], 'run must begin with {program}'],
  [[{ ...RUBY, run: ['{program}', '{file}'] }], 'run.1 may hold only these in braces'],
  [[{ ...RUBY, run: ['{runner}'] }], 'runner is missing'],
  [[{ ...RUBY, readable: ['gems'] }], 'readable.0 must be an absolute path'],
])('mistake %# is named', ([content, cause]) => {
  expect(() => load(content)).toThrow(/^TOKIBA_LANGUAGE_DEFINITIONS names .*languages\.yaml/)
  expect(() => load(content)).toThrow(cause)
})
