import { openGrader } from '../../src/modules/judge/grading/index.ts'
import { sandboxBench } from './sandbox.ts'

/** A bench with a grader that has only the portable back end. It needs nothing of the host. */
export async function portableBench() {
  const bench = await sandboxBench()
  const grader = await openGrader(bench.optionsFor({ options: { mode: 'portable' } }))
  const grade = (source, task, languageId = 'javascript') => grader.grade({ task, languageId, source })

  /** Each case is a test of one program, which finds its number on the first line of its input. */
  async function gradeCases(bodies, answers, limits = {}, preamble = '') {
    const source = `${preamble}
      const digits = Buffer.alloc(3); require('fs').readSync(0, digits, 0, 3, null)
      ;[${bodies.map((body) => `() => {${body}\n}`)}][Number(digits)]()`
    const tests = answers.map(([input, answer], index) => [`${String(index).padEnd(2)}\n${input}`, answer])
    return grade(source, { ...bench.task(tests, limits), onFailure: 'continue' })
  }
  return { ...bench, grader, grade, gradeCases }
}
