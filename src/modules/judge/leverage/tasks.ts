import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import { Refusal } from '../../../contracts/errors.ts'
import type { Checker, JuryProgram, ScoreGroup, Task, TestGroup } from '../grading/index.ts'
import { listFolder } from '../packages/list-folder.ts'
import { checkMemoryLimit, checkTimeLimit, outputLimitFor } from '../packages/run-limits.ts'
import type { Scratch } from '../packages/scratch.ts'
import { groupTests, pairTests, type TestPair } from '../packages/test-pairs.ts'
import { buildTree, filesUnder } from '../packages/tree.ts'
import { adaptChecker } from './checkers.ts'
import { languageOf } from './codes.ts'
import type { Move } from './move.ts'
import type { Row } from './schema.ts'

export const FULL_SCORE = 100

const BY_LINES: Checker = { kind: 'exact', ignoreTrailingSpace: true, presentationError: true }
const USUAL_TIME_MS = 1000
const USUAL_MEMORY_KB = 128 * 1024
const SUSPECT_TIME_MS = 100

export function nameOf({ prefix, logicId }: Row<'problem'>): string {
  return `${prefix.toUpperCase()}${logicId}`
}

/** Undefined where there is none. A prefix comes from the database, and must not lead out of the folder. */
export async function findTestFolder({ testData }: Move, row: Row<'problem'>): Promise<string | undefined> {
  if (/[\\/]|^\.\.$/.test(row.prefix)) return undefined
  for (const prefix of [row.prefix, row.prefix.toLowerCase(), row.prefix.toUpperCase()]) {
    const folder = join(testData, prefix, String(row.logicId))
    if ((await stat(folder).catch(() => undefined))?.isDirectory()) return folder
  }
  return undefined
}

/** The words of a refusal or of a file that cannot be read. Any other error is ours, and ends the import. */
export function faultOf(error: unknown): string {
  if (error instanceof Refusal || (error as NodeJS.ErrnoException).code === 'EACCES') return (error as Error).message
  throw error
}

async function readPairs(move: Move, row: Row<'problem'>, notes: string[]): Promise<TestPair[]> {
  const path = await findTestFolder(move, row)
  if (!path) throw new Refusal('package_invalid', `there is no folder ${row.prefix}/${row.logicId}`)
  const folder = await buildTree(await listFolder(path, nameOf(row)), nameOf(row))
  const pairs = pairTests(folder, filesUnder(folder))
  if (pairs.length === 0) throw new Refusal('package_invalid', 'its folder has no tests, as 1.in and 1.out')
  const used = row.cases > 0 ? pairs.slice(0, row.cases) : pairs
  if (pairs.length !== row.cases) {
    notes.push(`Leverage counts ${row.cases} tests and its folder has ${pairs.length}, so it has ${used.length}.`)
  }
  return used
}

async function readChecker(move: Move, spjId: number, scratch: Scratch): Promise<JuryProgram | string> {
  const [submission] = await move.source.where('submission', 'id', [spjId])
  const [misc] = await move.source.where('submission_misc', 'submissionId', [spjId])
  if (!submission || !misc?.code) return `its checker, submission ${spjId}, is missing`
  return adaptChecker(languageOf(submission.language), misc.code, move.testData, scratch)
}

function limitOr(usual: number, check: () => number, notes: string[]): number {
  try {
    return check()
  } catch (error) {
    notes.push(`${faultOf(error)}, so it has the usual one.`)
    return usual
  }
}

function equalPoints(groups: TestGroup[]): ScoreGroup {
  const members = groups.flatMap(({ tests }) => tests.map(({ name }) => ({ test: name, acceptScore: FULL_SCORE })))
  return { name: 'secret', members, aggregate: 'avg', onFailure: 'continue', maxScore: FULL_SCORE }
}

/** `isSound` is false when it could not be judged as it was on Leverage. */
export async function readTask(
  move: Move,
  row: Row<'problem'>,
  { isScored, scratch, notes }: { isScored: boolean; scratch: Scratch; notes: string[] },
): Promise<{ task: Task; isSound: boolean }> {
  const program = row.spjId === null ? undefined : await readChecker(move, row.spjId, scratch)
  if (typeof program === 'string') move.tally.remark('no_checker', `${nameOf(row)}: ${program}`)
  const checkerProgram = typeof program === 'string' ? undefined : program
  const checker: Checker = checkerProgram ? { kind: 'program', args: [] } : BY_LINES

  let pairs: TestPair[] = []
  let groups: TestGroup[] = []
  try {
    pairs = await readPairs(move, row, notes)
    groups = await groupTests(pairs, checker, scratch)
  } catch (error) {
    move.tally.remark('no_tests', `${nameOf(row)}: ${faultOf(error)}`)
  }
  const hasTests = groups.length > 0

  const timeLimitMs = limitOr(USUAL_TIME_MS, () => checkTimeLimit('timeLimit', row.timeLimit), notes)
  if (timeLimitMs < SUSPECT_TIME_MS) notes.push(`Its time limit is ${timeLimitMs} ms, which may have meant seconds.`)
  const memoryLimitKb = limitOr(USUAL_MEMORY_KB, () => checkMemoryLimit('memoryLimit', row.memoryLimit * 1024), notes)
  const task: Task = {
    limits: { timeLimitMs, memoryLimitKb, ...outputLimitFor(pairs.map(({ answer }) => answer)) },
    groups: hasTests ? groups : [{ name: 'secret', isSample: false, checker, tests: [] }],
    ...(checkerProgram && { checkerProgram }),
    ...(isScored && hasTests && { scoring: equalPoints(groups) }),
  }
  return { task, isSound: hasTests && typeof program !== 'string' }
}
