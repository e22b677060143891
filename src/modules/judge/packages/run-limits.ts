import type { Limits } from '../grading/task.ts'
import { MIB } from './limits.ts'
import { invalid } from './refusals.ts'
import type { PackageFile } from './tree.ts'

const MAX_TIME_MS = 300_000
const MAX_MEMORY_KB = 16_384 * 1024
const LEAST_OUTPUT_MIB = 32
const MAX_OUTPUT_MIB = 256

export function checkTimeLimit(path: string, ms: number): number {
  if (!(ms >= 1 && ms <= MAX_TIME_MS)) throw invalid(path, 'the time limit must be from 0.001 to 300 s')
  return Math.round(ms)
}

export function checkMemoryLimit(path: string, kb: number): number {
  if (!(kb >= 1024 && kb <= MAX_MEMORY_KB)) throw invalid(path, 'the memory limit must be from 1 to 16384 MiB')
  return Math.round(kb)
}

/** For the formats that store no output limit. */
export function outputLimitFor(answers: PackageFile[]): Pick<Limits, 'outputLimitKb'> {
  const largestBytes = answers.reduce((most, { content }) => Math.max(most, content.sizeBytes), 0)
  const roomyMib = Math.max(Math.ceil((2 * largestBytes) / MIB), LEAST_OUTPUT_MIB)
  return { outputLimitKb: Math.min(roomyMib, MAX_OUTPUT_MIB) * 1024 }
}
