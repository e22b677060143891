import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import katex from 'katex'
import { afterAll, describe, expect, test } from 'vitest'
import { needs } from '../../../../test/harness/needs.ts'
import { openProblem } from '../../../../test/harness/packages.ts'
import { openGrader } from '../grading/index.ts'
import { languageOfFile } from '../languages/index.ts'
import { readText, renderStatement } from '../statements/index.ts'

const DEMO = fileURLToPath(new URL('../../../../demo/problems', import.meta.url))
const cacheDir = mkdtempSync(join(tmpdir(), 'tokiba-test-'))
let grader
afterAll(() => rmSync(cacheDir, { recursive: true, force: true }))

describe.each(readdirSync(DEMO))('the demo problem %s', (slug) => {
  test('is complete, in English and Japanese, with a JavaScript solution', async () => {
    const problem = await openProblem(join(DEMO, slug))
    expect(problem).toMatchObject({ slug, notes: [], statements: [{ language: 'en' }, { language: 'ja' }] })
    expect(problem.solutions.some(({ path, expected }) => expected === 'AC' && path.endsWith('.js'))).toBe(true)
    for (const { file, title } of problem.statements) {
      const html = renderStatement({ format: 'markdown', source: await readText(file), assetUrl: () => undefined })
      const prose = html.replace(
        /<span class="math[^"]*">([^<]*)<\/span>/g,
        (_, tex) => katex.renderToString(tex) && '',
      )
      expect(title).toBeTruthy()
      expect(prose).not.toMatch(/[$*\\|]/)
    }
  })

  test('gives each of its solutions the verdict of its folder', async ({ skip }) => {
    needs(skip, 'gcc', 'g++', 'python3')
    grader ??= await openGrader({ mode: 'auto', cacheDir, searchPath: process.env.PATH })
    const { task, solutions } = await openProblem(join(DEMO, slug))
    for (const { path, file, expected } of solutions) {
      // A loaded machine must not turn a right answer into TLE.
      const limits = expected === 'TLE' ? task.limits : { ...task.limits, timeLimitMs: 20_000 }
      const request = { task: { ...task, limits }, languageId: languageOfFile(path), source: readFileSync(file) }
      expect((await grader.grade(request)).verdict, path).toBe(expected)
    }
  })
})
