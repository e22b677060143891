import { spawn } from 'node:child_process'
import { closeSync, openSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { tempFolder } from './processes.js'

/** Puts each `{name, input, answer}` in files, and adds their paths as `files: {input, answer}`. */
export async function writeTests(tests) {
  const folder = await tempFolder()
  return Promise.all(
    tests.map(async (test, index) => {
      const files = { input: join(folder, `${index}.in`), answer: join(folder, `${index}.ans`) }
      await Promise.all([writeFile(files.input, test.input), writeFile(files.answer, test.answer)])
      return { ...test, files }
    }),
  )
}

/** A bare spawn of one of the benchmark's own programs: no shell, no limits, and the test's own file as its input. */
export function runUnconfined(program, { name, answer, files }) {
  return new Promise((resolve, reject) => {
    const input = openSync(files.input)
    const child = spawn(program, [], { env: {}, stdio: [input, 'pipe', 'ignore'] })
    closeSync(input)
    let output = ''
    child.stdout.on('data', (chunk) => (output += chunk))
    child.on('error', reject).on('close', (code) => {
      if (code === 0 && output === answer) resolve()
      else reject(new Error(`Unconfined, ${name} ended with ${code} and printed ${JSON.stringify(output)}`))
    })
  })
}
