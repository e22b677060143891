import { expect } from 'vitest'
import { importProblem, RIGHT, uploadProblem } from '../../../../test/harness/judge.ts'
import { doublerUpTo, SCORED_DOUBLING } from '../../../../test/harness/jury.ts'
import { needs } from '../../../../test/harness/needs.ts'
import { DOUBLING, writeFiles } from '../../../../test/harness/packages.ts'
import { runAndWait, THREE_SAMPLES } from '../../../../test/harness/runs.ts'
import { test } from '../../../../test/harness/server.ts'
import { tempDir } from '../../../../test/harness/temp-dir.ts'
import { MAX_RUN_OUTPUT_BYTES } from '../../../contracts/judge/runs.ts'
import { INTERACTIVE_SCRIPT } from '../../../contracts/judge/starter-code.ts'

const ECHO = "process.stdout.write(require('fs').readFileSync(0)); console.error('note')"

async function importHydro(server, config) {
  const folder = writeFiles(`${tempDir()}/hydro`, {
    'problem.yaml': 'title: Doubling\n',
    'testdata/config.yaml': config,
    'testdata/1.in': '2\n',
    'testdata/1.out': '4\n',
  })
  return (await server.app.modules.judge.importPackage(folder, 'public')).problems[0]
}

test('every sample runs, after a failure too, and nothing else does or is counted', async ({ server, skip }) => {
  needs(skip, 'gcc')
  const [ann, problem] = [await server.signUp('ann'), await importProblem(server, THREE_SAMPLES)]
  const run = await runAndWait(ann, problem, { source: doublerUpTo(10) })
  expect(run).toMatchObject({ kind: 'samples', verdict: 'WA', execution: null })
  expect(run.tests).toMatchObject([
    { verdict: 'AC', stdout: '4\n' },
    { verdict: 'WA', stdout: '0\n', sample: { answer: '60\n' }, reason: { code: 'mismatch' } },
    { verdict: 'AC', stdout: '2\n' },
  ])
  expect((await runAndWait(ann, problem, { source: `\uFEFF${RIGHT}\r\n` })).verdict).toBe('AC')
  expect((await ann.get(`/problems/${problem.id}`)).body).toMatchObject({ submission_count: 0, my_status: null })
  expect((await ann.get('/submissions')).body.items).toEqual([])
})

test('own input shows the outputs and how the program ended, and is not checked', async ({ server, skip }) => {
  needs(skip, 'gcc')
  const [ann, problem] = [await server.signUp('ann'), await importProblem(server)]
  const run = (source, input = '') => runAndWait(ann, problem, { source, input })
  const echoed = await run(ECHO, '\uFEFF1 2\r\n表')
  expect(echoed).toMatchObject({ kind: 'input', verdict: null, tests: [] })
  expect(echoed.execution).toMatchObject({ stdout: '1 2\n表\n', stderr: 'note\n', exit_code: 0, reason: null })
  expect(echoed.execution.memory_kb).toBeGreaterThan(0)
  expect(await run(RIGHT, '21')).toMatchObject({ verdict: null, execution: { stdout: '42\n', message: '' } })
  expect(await run('process.exit(3)')).toMatchObject({ verdict: 'RE', execution: { exit_code: 3 } })
  expect(await run('for (;;);')).toMatchObject({ verdict: 'TLE', execution: { exit_code: null } })
  expect(await run('(')).toMatchObject({
    verdict: 'CE',
    execution: null,
    compile_output: expect.stringMatching(/Syntax/),
  })
  const { stdout } = (await run("console.log('x'.repeat(1e6))")).execution
  expect([stdout.indexOf('\n'), stdout.at(-2)]).toEqual([MAX_RUN_OUTPUT_BYTES, '…'])
})

test("a checker decides the samples, its fault is the setter's to read, and it never gets own input", async ({
  server,
  skip,
}) => {
  needs(skip, 'gcc')
  const [ann, setter] = [await server.signUp('ann'), await server.signUp('sam', 'setter')]
  const problem = await uploadProblem(setter, { ...SCORED_DOUBLING, ...THREE_SAMPLES })
  await setter.patch(`/problems/${problem.id}`, { visibility: 'public' })
  const run = await runAndWait(ann, problem, { source: doublerUpTo(10) })
  expect(run.verdict).toBe('WA')
  expect(run.tests.map((each) => each.checker_message)).toEqual(['wanted 4', 'wanted 60', 'wanted 2'])
  const source = 'console.log(13)'
  expect(await runAndWait(ann, problem, { source })).toMatchObject({ verdict: 'JE', fault: null })
  expect((await runAndWait(setter, problem, { source })).fault).toMatch(/The checker failed/)
  expect(await runAndWait(ann, problem, { source, input: '' })).toMatchObject({ verdict: null })

  await setter.patch(`/problems/${problem.id}`, { visibility: 'hidden' })
  expect((await ann.get(`/runs/${run.id}`)).body.code).toBe('run_not_found')
})

test('an interactor takes part in the samples, and own input stands in for it', async ({ server, skip }) => {
  needs(skip, 'gcc')
  const problem = await importProblem(server, {
    'problem.yaml': `${DOUBLING['problem.yaml'].replace('time_limit: 1', 'time_limit: 20')}type: interactive\n`,
    'output_validator/talk.c': `#include <stdio.h>
int main() { int found; puts("50"); fflush(stdout); return scanf("%d", &found) == 1 && found == 100 ? 42 : 43; }`,
  })
  const source = INTERACTIVE_SCRIPT.replaceAll('// ', '').replace('log(n)', 'log(2 * n)')
  const ann = await server.signUp('ann')
  expect(await runAndWait(ann, problem, { source })).toMatchObject({
    verdict: 'AC',
    tests: [{ sample: null, stdout: null, stderr: null, checker_message: null }],
  })
  expect((await runAndWait(ann, problem, { source, input: '7' })).execution.stdout).toBe('14\n')
})

test('own input goes to the named file, and is all that a problem with no samples can run', async ({
  server,
  skip,
}) => {
  needs(skip, 'gcc')
  const [ann, problem] = [await server.signUp('ann'), await importHydro(server, 'filename: twice\n')]
  const source = "const fs = require('fs'); fs.writeFileSync('twice.out', '' + 2 * fs.readFileSync('twice.in', 'utf8'))"
  expect((await runAndWait(ann, problem, { source, input: '8' })).execution.stdout).toBe('16')
  const { body } = await ann.post('/runs', { problem_id: problem.id, language: 'javascript', source })
  expect(body.errors).toMatchObject([{ field: 'input', code: 'no_samples' }])
})
