import { execFile } from 'node:child_process'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { cpp } from '../../dist/modules/judge/languages/cpp.js'
import { fill } from '../../dist/modules/judge/languages/placeholders.js'
import { findProgram, tempFolder } from '../harness/processes.js'
import { runUnconfined } from '../harness/unconfined.js'

/** Compiles with the judge's own command, whose folder of precompiled headers is empty here, and runs each test. */
export async function judgePlainly(source, tests) {
  const [cwd, attached] = [await tempFolder(), await tempFolder()]
  const values = { program: findProgram('g++'), attached }
  const [program, ...args] = cpp.compile.map((word) => fill(word, values))
  await writeFile(join(cwd, cpp.sourceName), source)
  const startedAt = performance.now()
  await promisify(execFile)(program, args, { cwd, env: { PATH: process.env.PATH } })
  const compileMs = performance.now() - startedAt
  for (const test of tests) await runUnconfined(join(cwd, cpp.executable), test)
  return { ms: performance.now() - startedAt, compileMs }
}
