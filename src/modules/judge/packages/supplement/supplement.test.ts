import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { folderOf, readFiles, refusal, SCORED_FORMATS } from '../../../../../test/harness/formats.ts'
import { needs } from '../../../../../test/harness/needs.ts'
import { DOUBLING, openProblem } from '../../../../../test/harness/packages.ts'
import { writeIcpc } from '../icpc/write-icpc.ts'

async function exported(source = SCORED_FORMATS.Polygon) {
  const { files } = writeIcpc({ ...(await openProblem(folderOf(source))), titles: {}, statements: [] })
  const contentOf = (each) => each.text ?? readFileSync(each.file, 'utf8')
  return Object.fromEntries([...files].map(([path, each]) => [path, contentOf(each)]))
}

test('what other systems would judge wrongly is named, and makes the validator fail', async ({ skip }) => {
  needs(skip, 'python3')
  const files = await exported()
  const { status, stderr } = spawnSync('python3', ['-c', files['output_validator/refuse.py']], { encoding: 'utf8' })
  expect(status).toBe(1)
  for (const text of [stderr, files['README.md'], files['problem.yaml']]) expect(text).toContain('the checker check.py')
  await expect(readFiles({ ...files, 'tokiba.json': null })).rejects.toMatchObject(refusal('invalid', 'needs_tokiba'))
})

test('a problem that the format can hold is judged by its ICPC files alone', async () => {
  const files = await exported(DOUBLING)
  expect(JSON.parse(files['tokiba.json']).judging).toBeUndefined()
  expect((await readFiles({ ...files, 'tokiba.json': null })).task).toEqual((await readFiles(DOUBLING)).task)
})

test.for([
  ['"version": 1', '"version": 2', 'unsupported', 'version 2'],
  ['"version": 1', '"version": 1,', 'invalid', 'not valid JSON'],
  ['"version": 1', '"version": 1, "extra": 1', 'invalid', 'extra'],
  ['"name": "check.py"', '"name": "../check.py"', 'invalid', 'files.0.name'],
  ['"main": "check.py"', '"main": "other.py"', 'invalid', 'other.py is not among'],
  ['tokiba/checker/check.py', '../check.py', 'invalid', '../check.py, which is missing'],
  ['"checkerProgram"', '"interactor"', 'invalid', 'needs a checker'],
  ['"judging": {', '"judging": {"namedFiles": {"input": "../a", "output": null},', 'invalid', 'plain file name'],
  [/"test": ".*"/, '"test": "ghost"', 'invalid', 'ghost is scored, but is no test'],
  ['"requires": [', '"requires": ["ghost",', 'invalid', 'requires ghost'],
  ['2.in', '1.in', 'invalid', '2.in: this test is not listed'],
])('a supplement with %s changed to %s is refused', async ([from, to, code, words]) => {
  const files = await exported()
  const changed = { ...files, 'tokiba.json': files['tokiba.json'].replace(from, to) }
  await expect(readFiles(changed)).rejects.toMatchObject(refusal(code, words))
})
