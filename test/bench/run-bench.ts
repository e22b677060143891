import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect } from 'vitest'

const SMALLEST = ['--scale', '0.01', '--rounds', '1', '--seconds', '1', '--json']

/** A test's time limit. A benchmark starts several processes in turn, which a loaded machine makes slow. */
export const BENCH_LIMIT_MS = 600_000

/** Runs a benchmark at its smallest, and gives its figures. A missed goal is no failure here; a wrong answer is. */
export async function runBench(name, ...more) {
  const args = ['bench/run.js', name, ...SMALLEST, ...more]
  const running = promisify(execFile)(process.execPath, args, { timeout: BENCH_LIMIT_MS })
  const { stdout, stderr, code } = await running.catch((error) => error)
  expect(stdout, stderr).toMatch(/^\{/)
  expect([undefined, 1], stderr).toContain(code)
  return JSON.parse(stdout)
}
