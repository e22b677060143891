import { withTestRunner } from '../../dist/modules/judge/grading/test-runner.js'
import { c } from '../../dist/modules/judge/languages/c.js'
import { discoverLanguage, withCompiled } from '../../dist/modules/judge/languages/index.js'
import { TOKENS } from '../../dist/modules/judge/packages/checking.js'
import { openSandbox } from '../../dist/modules/judge/sandbox/index.js'
import { sumSolution, sumTests } from '../harness/judging.js'
import { tempFolder } from '../harness/processes.js'
import { interleave, median, spread } from '../harness/rounds.js'
import { runUnconfined, writeTests } from '../harness/unconfined.js'

const TESTS = 50
const JUDGINGS_PER_ROUND = 20
const LIMITS = { timeLimitMs: 2000, memoryLimitKb: 256 * 1024, outputLimitKb: 8 * 1024 }
const GOAL_RATIO = 1.2

export const isEmbeddedOnly = true

/** The back end that a server would choose here. */
async function openRuntime() {
  const searchPath = process.env.PATH ?? ''
  const { status, ready } = await openSandbox({ mode: 'auto', cacheDir: await tempFolder(), searchPath })
  if (!ready || status.backend === 'portable') {
    throw new Error(`This benchmark needs the native sandbox. ${status.checks.find(({ ok }) => !ok)?.detail}`)
  }
  const found = await discoverLanguage(c, { ...ready, searchPath })
  if (!found.runtime) throw new Error(found.status.reason)
  return found.runtime
}

/** All that a judging does once it has compiled: it starts a box, runs and checks each test, and stops the box. */
function judge(bench, tests) {
  return withTestRunner(bench, async (runTest) => {
    const verdicts = []
    for (const [index, { name, files }] of tests.entries()) {
      const { ruling } = await runTest({
        test: { name, ...files },
        number: index + 1,
        isSample: false,
        checker: TOKENS,
      })
      verdicts.push(ruling.verdict)
    }
    return verdicts
  })
}

async function measure(sandbox, program, { rounds, scale }) {
  const bench = { task: { limits: LIMITS }, program, sandbox }
  const tests = await writeTests(sumTests(TESTS))
  const judgings = Math.ceil(JUDGINGS_PER_ROUND * scale)
  let accepted = 0

  async function confined() {
    const verdicts = await judge(bench, tests)
    if (verdicts.some((verdict) => verdict !== 'AC')) throw new Error(`A right program got ${verdicts}`)
    accepted += verdicts.length
  }
  async function bare() {
    for (const test of tests) await runUnconfined(`${program.path}/${c.executable}`, test)
  }
  const msPerTest = (runAll) => async () => {
    const startedAt = performance.now()
    for (let count = 0; count < judgings; count++) await runAll()
    return (performance.now() - startedAt) / (judgings * TESTS)
  }

  const contenders = { sandbox: msPerTest(confined), bare: msPerTest(bare) }
  const results = await interleave(contenders, rounds, (ms) => `${ms.toFixed(2)} ms`)
  const [mismatch] = await judge(bench, [{ ...tests[0], files: { ...tests[0].files, answer: tests[1].files.answer } }])
  if (mismatch !== 'WA') throw new Error(`A wrong answer got ${mismatch}`)

  const [sandboxMs, bareMs] = Object.keys(contenders).map((name) => results.map((round) => round[name]))
  const ratios = results.map((round) => round.sandbox / round.bare)
  const ratio = median(ratios)
  const { backend } = sandbox
  const measured = `a test takes ${spread(sandboxMs)} ms in ${backend}, and a bare spawn ${spread(bareMs)} ms`
  return {
    figures: { backend, sandboxMs: median(sandboxMs), bareMs: median(bareMs), ratio, results, accepted, mismatch },
    goals: [{ isMet: ratio <= GOAL_RATIO, text: `${measured}: ${spread(ratios)} times; at most ${GOAL_RATIO}` }],
  }
}

/** The judge's own code, in this process: no route tells what a test cost apart from compiling. */
export async function run(options) {
  const runtime = await openRuntime()
  return withCompiled(runtime, sumSolution('c').source, undefined, ({ output, program }) => {
    if (!program) throw new Error(`The program did not compile: ${output}`)
    return measure(runtime.sandbox, program, options)
  })
}
