import { expect, test } from 'vitest'
import { TEMPLATES } from '../../src/contracts/judge/starter-code.ts'
import { needs } from '../harness/needs.ts'
import { ANY_SETUP, sandboxBench } from '../harness/sandbox.ts'

const bench = await sandboxBench()
const TOOLS = {
  cpp: 'g++',
  python: 'python3',
  java: 'javac',
  go: 'go',
  rust: 'rustc',
  kotlin: 'kotlinc',
  pascal: 'fpc',
}

test.for(Object.entries(TEMPLATES))(
  'the example in the template of %s echoes a number',
  async ([languageId, template], { skip }) => {
    needs(skip, TOOLS[languageId] ?? 'gcc')
    const grader = await bench.judgeFor(ANY_SETUP, skip)
    const task = bench.task([['12345678901\n1 2\n', '12345678901\n']], {
      timeLimitMs: 20_000,
      memoryLimitKb: 256 * 1024,
    })
    const source = template.replace(/^(\s*)(\/\/|#) /gm, '$1')
    expect(await grader.grade({ task, languageId, source })).toMatchObject({ verdict: 'AC' })
  },
)
