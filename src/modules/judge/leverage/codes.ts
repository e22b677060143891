import { z } from 'zod'
import type { Verdict } from '../../../contracts/verdicts.ts'
import { explainReason } from '../grading/explain-reason.ts'
import type { TestResult } from '../grading/index.ts'

/** By Leverage's number. */
const LANGUAGES = 'c cpp cpp cpp pascal c java kotlin python2 python javascript typescript'.split(' ')

/** Missing are 9 to 11, which wait for a verdict, and 13, SC. */
const VERDICTS: Record<number, Verdict> = {
  ...{ 0: 'AC', 1: 'WA', 2: 'TLE', 3: 'MLE', 4: 'CE' },
  ...{ 5: 'JE', 6: 'RE', 7: 'PE', 8: 'CE', 12: 'OLE' },
}

const TEST_OUTCOMES: [kind: RegExp, verdict: Verdict, reason: TestResult['reason']][] = [
  [/^Accepted/, 'AC', null],
  [/^WrongAnswer/, 'WA', { code: 'secret_mismatch' }],
  [/^Presentation/, 'PE', { code: 'secret_mismatch' }],
  [/^TimeLimit/, 'TLE', { code: 'cpu_limit' }],
  [/^MemoryLimit/, 'MLE', { code: 'memory_limit' }],
  [/^Output?Limit/, 'OLE', { code: 'output_limit' }],
  [/^Runtime/, 'RE', null],
  [/^System/, 'JE', null],
]

const Measure = z.number().min(0).catch(0)
const Cases = z.array(z.object({ kind: z.string(), time: Measure, memory: Measure })).catch([])

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

export function languageOf(number: number | null): string {
  return LANGUAGES[number ?? -1] ?? 'unknown'
}

export function isBuiltIn(language: string): boolean {
  return language !== 'python2' && language !== 'unknown'
}

/** As our column has it: JSON, or null for all. */
export function allowedLanguages(json: string): string | null {
  const listed = parseJson(json)
  const ids = (Array.isArray(listed) ? listed : []).map((each) => languageOf(Number(each)))
  const known = ids.map((id) => (id === 'python2' ? 'python' : id)).filter(isBuiltIn)
  return known.length > 0 ? JSON.stringify([...new Set(known)]) : null
}

export function verdictOf(status: number | null): Verdict | undefined {
  return VERDICTS[status ?? -1]
}

/** The tests that ran, and how many the list names, run or not. */
export function readTests(judgeResult: string): { tests: TestResult[]; listed: number } {
  const cases = Cases.parse(parseJson(judgeResult))
  const tests = cases.flatMap(({ kind, time, memory }, at): TestResult[] => {
    const [, verdict, reason = null] = TEST_OUTCOMES.find(([pattern]) => pattern.test(kind)) ?? []
    if (!verdict) return []
    const texts = { message: reason ? explainReason(reason) : '', checkerMessage: '', stdout: '', stderr: '' }
    const place = { name: String(at + 1), number: at + 1, isSample: false }
    return [{ ...place, verdict, reason, timeMs: time, memoryKb: memory / 1024, ...texts }]
  })
  return { tests, listed: cases.length }
}
