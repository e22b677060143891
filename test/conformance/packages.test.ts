import { readdirSync } from 'node:fs'
import katex from 'katex'
import { expect, test } from 'vitest'
import { readText, renderStatement } from '../../src/modules/judge/statements/index.ts'
import { conformancePath } from '../harness/needs.ts'
import { openProblem, withContents, zipFolder } from '../harness/packages.ts'

test('qaly is read with its tolerance, picture and credit, as a folder and as a zip', async ({ skip }) => {
  const folder = conformancePath(skip, 'packages', 'qaly')
  const problem = await openProblem(folder)
  expect(problem).toMatchObject({
    slug: 'qaly',
    title: 'Quality-Adjusted Life-Year',
    statements: [{ language: 'en', format: 'latex' }],
    assets: [{ name: 'balcony.jpg' }],
    credit: { author: 'Howard Cheng', license: 'cc by-sa' },
  })
  expect(
    problem.task.groups.map(({ name, tests, checker }) => [name, tests.length, checker.absoluteTolerance]),
  ).toEqual([
    ['sample', 1, 0.001],
    ['secret', 10, 0.001],
  ])
  expect(withContents(await openProblem(await zipFolder(folder, { top: 'qaly' })))).toEqual(withContents(problem))
})

test("drivinglanes's stray file is reported and is not a test", async ({ skip }) => {
  const { task, notes } = await openProblem(conformancePath(skip, 'packages', 'drivinglanes'))
  expect(task.groups.map(({ tests }) => tests.length)).toEqual([2, 34])
  expect(notes).toContain('Ignored among the tests: data/secret/30.i.')
})

test.for([
  ['qaly/problem_statement', 'problem.tex', ['<figure class="illustration"><img src="/balcony.jpg"', '<h2>Input</h2>']],
  ['drivinglanes/problem_statement', 'problem.tex', ['<a href="/chla.pdf">', '<h2>Output</h2>']],
  ['oddecho/statement', 'problem.en.tex', ['<code>a-z</code>', '<td>No additional constraints</td>']],
  ['oddecho/statement', 'problem.sv.md', ['<img src="/cave.jpg"', '<th>Poäng</th>', '<ol class="footnotes">']],
  ['planetx/problem_statement', 'problem.sv.tex', ['“Planet X”', '<code>.</code>', '<td>Gränser</td>']],
])('%s/%s renders with no markup left over, and KaTeX reads its maths', async ([folder, name, parts], { skip }) => {
  const files = readdirSync(conformancePath(skip, 'packages', folder))
  const html = renderStatement({
    format: name.endsWith('.md') ? 'markdown' : 'latex',
    source: await readText(conformancePath(skip, 'packages', folder, name)),
    assetUrl: (asset) => (files.includes(asset) ? `/${asset}` : undefined),
  })
  for (const part of parts) expect(html).toContain(part)
  const prose = html.replace(/<span class="math[^"]*">([^<]*)<\/span>/g, (_, tex) => {
    katex.renderToString(tex.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&'))
    return ''
  })
  expect(prose).not.toMatch(/[\\{}$%`|]/)
})
