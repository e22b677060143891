import { describe, expect, test } from 'vitest'
import { compareOutput } from '../../src/modules/judge/grading/compare.ts'
import { ruleOnRun } from '../../src/modules/judge/grading/verdict-rules.ts'
import { discoverLanguage, LANGUAGES, withCompiled } from '../../src/modules/judge/languages/index.ts'
import { openSandbox } from '../../src/modules/judge/sandbox/index.ts'
import { needs } from '../harness/needs.ts'
import { ANY_SETUP, SETUPS, sandboxBench } from '../harness/sandbox.ts'
import { BEHAVIOURS, PROGRAMS } from './language-programs.ts'

const bench = await sandboxBench()
const LIMITS = { timeLimitMs: 20_000, memoryLimitKb: 256 * 1024, outputLimitKb: 1024 }
const runtimes = new Map()

async function runtimeOf(id, skip) {
  needs(skip, ...PROGRAMS[id].needs)
  await bench.judgeFor(ANY_SETUP, skip)
  if (!runtimes.has(id)) {
    const options = bench.optionsFor(ANY_SETUP)
    const language = LANGUAGES.find((each) => each.id === id)
    const { status, runtime } = await discoverLanguage(language, { ...(await openSandbox(options)).ready, ...options })
    expect(status).toMatchObject({ reason: null, version: expect.stringMatching(/^\d+\.\d+/) })
    runtimes.set(id, runtime)
  }
  return runtimes.get(id)
}

const CHECKER = { kind: 'exact', ignoreTrailingSpace: true, presentationError: true }

function judge(program, input, limits?, answer = '3\n') {
  return program.withRunner({ ...LIMITS, ...limits }, async (runOn) => {
    const run = await runOn(bench.file(input))
    const { stdout, stderr } = await program.excerpts(run)
    const expected = { read: async (target, position) => Buffer.from(answer.slice(position)).copy(target) }
    const { verdict } = ruleOnRun(run) ?? (await compareOutput(CHECKER, expected, run.stdout, true))
    return { verdict, stdout, stderr }
  })
}

describe.each(Object.entries(PROGRAMS))('%s', (id, { source, broken, where }) => {
  test('one program, with a BOM and CRLF, gets every verdict by its input', async ({ skip }) => {
    const asOnWindows = `\uFEFF${source.replaceAll('\n', '\r\n')}`
    await withCompiled(await runtimeOf(id, skip), asOnWindows, undefined, async ({ output, program }) => {
      expect(program, output).toBeDefined()
      for (const [index, { name, verdict, limits }] of BEHAVIOURS.entries()) {
        const result = await judge(program, `${index}\n`, limits)
        expect.soft(result.verdict, `${name}: ${result.stdout.slice(0, 200)} ${result.stderr}`).toBe(verdict)
        if (verdict === 'AC') expect.soft(result.stderr, name).toBe('')
      }
      expect(await judge(program, '0\n', {}, ' 3\n')).toMatchObject({ verdict: 'PE' })
    })
  })

  test('a compile error names its line', async ({ skip }) => {
    const compilation = await withCompiled(await runtimeOf(id, skip), broken, undefined, async (result) => result)
    expect(compilation).toEqual({ output: expect.stringContaining(where) })
    expect(compilation.output).not.toContain('tokiba-work')
  })

  test('a right answer is JE if the checker is broken', async ({ skip }) => {
    needs(skip, ...PROGRAMS[id].needs)
    const task = bench.brokenTask([['0\n', '3\n']])
    const grading = await (await bench.judgeFor(ANY_SETUP, skip)).grade({ task, languageId: id, source })
    expect(grading).toMatchObject({ verdict: 'JE', fault: expect.stringContaining('Error: broken') })
  })

  // The tests above have both layers. These have the oldest Landlock and bubblewrap, each alone and with another user.
  const alone = [
    SETUPS.find(({ options }) => options.maxLandlockAbi),
    SETUPS.findLast(({ backend }) => backend === 'bubblewrap'),
  ]
  test.for(alone)('its self-test passes under $name', async (setup, { skip }) => {
    needs(skip, ...PROGRAMS[id].needs)
    expect(await (await bench.judgeFor(setup, skip)).examine(id)).toMatchObject({ available: true, reason: null })
  })
})

test.for([
  [
    'java',
    'has no public class',
    'class A {} class B { public static void main(String[] a) { System.out.print(3); } }',
  ],
  ['typescript', 'is a script', "const fs = require('fs'); total = <number>3; fs.writeSync(1, String(total))"],
  ['typescript', 'uses import = require', "import fs = require('fs'); fs.writeSync(1, '3' as string)"],
])('%s accepts a source that %s', async ([id, , source], { skip }) => {
  const result = await withCompiled(await runtimeOf(id, skip), source, undefined, ({ output, program }) =>
    program ? judge(program, '') : output,
  )
  expect(result).toMatchObject({ verdict: 'AC' })
})

test("a TypeScript program's stack trace has the source's lines", async ({ skip }) => {
  const source = 'interface A {\n  a: 1\n}\n\nthrow new Error("no")'
  const runtime = await runtimeOf('typescript', skip)
  const { stderr } = await withCompiled(runtime, source, undefined, ({ program }) => judge(program, ''))
  expect(stderr).toContain('main.ts:5')
})

test.for([
  ['pascal', 'unit main; interface implementation end.'],
  ['go', 'package library\nfunc F() {}'],
])('a library in %s is a compile error', async ([id, source], { skip }) => {
  const compilation = await withCompiled(await runtimeOf(id, skip), source, undefined, async (result) => result)
  expect(compilation).toEqual({ output: expect.stringMatching(/not a program|main package/) })
})
