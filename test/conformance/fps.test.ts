import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { openPackage } from '../../src/modules/judge/packages/index.ts'
import { renderStatement } from '../../src/modules/judge/statements/index.ts'
import { testsOf } from '../harness/formats.ts'
import { conformancePath } from '../harness/needs.ts'
import { withContents } from '../harness/packages.ts'

test("every problem and test of HUSTOJ's multi.xml is read, and its statements render", async ({ skip }) => {
  const path = conformancePath(skip, 'packages', 'fps/multi.xml')
  const opened = await openPackage(path)
  onTestFinished(() => opened.close())
  const problems = opened.problems.map(withContents)
  const count = (tag) => readFileSync(path, 'utf8').split(tag).length - 1
  expect(problems).toHaveLength(count('<item>'))
  expect(problems.flatMap(testsOf)).toHaveLength(count('<test_input>') + count('<sample_input>'))
  expect(problems[0]).toMatchObject({
    title: '级数求和',
    task: { limits: { timeLimitMs: 1000, memoryLimitKb: 131_072 } },
    credit: { source: 'NOIP2002' },
  })
  expect(testsOf(problems[0])[1]).toEqual(['secret/1', '12\n', '91380\n', false])
  for (const { statements, notes } of problems) {
    const html = renderStatement({ format: 'html', source: statements[0].file, assetUrl: (name) => name })
    expect(html).toContain('<h2>输入</h2>')
    expect(html).not.toMatch(/&amp;\w+;|&lt;\/?(p|br)/)
    expect(notes).toEqual([])
  }
  expect(problems.flatMap(({ assets }) => assets)).toHaveLength(count('<base64>'))
})
