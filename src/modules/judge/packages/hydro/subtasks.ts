import { posix } from 'node:path'
import type { Limits, ScoredTest, ScoreGroup } from '../../grading/task.ts'
import { PACKAGE_LIMITS } from '../limits.ts'
import { invalid, listSome, shorten } from '../refusals.ts'
import { inDependencyOrder, sumOf } from '../score-order.ts'
import { isRoleFolder, pairTests, type TestPair } from '../test-pairs.ts'
import { filesUnder, findFile, type PackageFile, type PackageFolder, pathWithin } from '../tree.ts'
import { type Case, type Config, memoryLimitOf, type Subtask, timeLimitOf } from './config.ts'

const FULL_SCORE = 100

interface Reading {
  data: PackageFolder
  config: Config
  /** Stands for a file that a case leaves out. */
  empty: PackageFile
  /** A checker or an interactor may give part of a test's points, and may need no answer. */
  hasProgram: boolean
  notes: string[]
}

export function readSubtasks(reading: Reading): { pairs: TestPair[]; scoring: ScoreGroup } {
  const { config, hasProgram } = reading
  const subtasks = listSubtasks(reading)
  // YAML's aliases can repeat a long list.
  if (sumOf(subtasks.map(({ cases }) => cases?.length ?? 0)) > PACKAGE_LIMITS.entries) {
    throw invalid(config.path, `it lists more than ${PACKAGE_LIMITS.entries} cases`)
  }
  const scores = shareOut(FULL_SCORE, subtasks)
  const pairs = new Map<string, TestPair>()
  const names = new Set<string>()

  /** Subtasks may share a test, which then runs once unless their limits differ. */
  const testOf = (subtask: Subtask, test: Case): string => {
    const input = fileOf(reading, test.input, 'input')
    if (!test.output && !hasProgram) throw invalid(config.path, `the case ${shorten(input.name)} names no output`)
    const answer = fileOf(reading, test.output, 'answer')
    const time = test.time || subtask.time
    const memory = test.memory || subtask.memory
    const limits: Partial<Limits> = {
      ...(time && { timeLimitMs: timeLimitOf(config.path, time) }),
      ...(memory && { memoryLimitKb: memoryLimitOf(config.path, memory) }),
    }
    const key = JSON.stringify([input.path, answer.path, limits])
    const known = pairs.get(key)
    if (known) return known.name
    const stem = input.name.replace(/\.(in|txt)$/i, '')
    const name = names.has(stem) ? `${stem}/${pairs.size + 1}` : stem
    names.add(name)
    pairs.set(key, { name, input, answer, ...((time || memory) && { limits }) })
    return name
  }

  const groups = subtasks.map((subtask, index): ScoreGroup => {
    const name = `subtask ${subtask.id}`
    const cases = subtask.cases ?? []
    if (cases.length === 0) throw invalid(config.path, `${name} has no cases`)
    const aggregate = subtask.type ?? 'min'
    const score = scores[index] ?? 0
    const points = aggregate === 'sum' ? shareOut(score, cases) : cases.map((test) => test.score || score)
    const members = cases.map((test, at): ScoredTest => {
      const worth = points[at] ?? 0
      return { test: testOf(subtask, test), acceptScore: aggregate === 'min' ? Math.min(worth, score) : worth }
    })
    const best = members.map(({ acceptScore }) => acceptScore ?? 0)
    return {
      name,
      members,
      aggregate,
      onFailure: aggregate === 'min' && !hasProgram ? 'stop' : 'continue',
      maxScore: aggregate === 'sum' ? sumOf(best) : best.reduce((a, b) => Math[aggregate](a, b)),
      verdict: 'worst_error',
      ...(subtask.if?.length && { requires: subtask.if.map((id) => `subtask ${id}`) }),
    }
  })
  const scoring: ScoreGroup = {
    name: 'total',
    members: inDependencyOrder(config.path, groups),
    aggregate: 'sum',
    onFailure: 'continue',
    maxScore: sumOf(groups.map(({ maxScore }) => maxScore)),
    verdict: 'worst_error',
  }
  return { pairs: [...pairs.values()], scoring }
}

function listSubtasks(reading: Reading): Subtask[] {
  const { cases, subtasks } = reading.config
  if (cases?.length) return [{ id: 1, type: 'sum', cases }]
  const declared = (subtasks ?? []).map((subtask, index) => ({ ...subtask, id: subtask.id ?? index + 1 }))
  const all = declared.some((subtask) => subtask.cases?.length) ? declared : discover(reading, declared)
  return all.toSorted((a, b) => (a.id ?? 0) - (b.id ?? 0))
}

/** `a2-1.in` belongs to subtask 2, which is all or nothing. The other numbered tests share subtask 1's points. */
function discover({ data, notes }: Reading, declared: Subtask[]): Subtask[] {
  const inner = [...data.folders.values()].filter(({ name }) => isRoleFolder(name)).flatMap(filesUnder)
  const files = [...data.files.values(), ...inner]
  const isNumbered = ({ name }: PackageFile): boolean => /\d(\.[a-z]+){0,2}$|^\d+[-_]/i.test(name)
  const subtasks = new Map(declared.map((subtask) => [subtask.id, subtask]))
  const pairs = pairTests(data, files.filter(isNumbered))
  if (pairs.length === 0) throw invalid(data.path || 'testdata', 'there are no tests, such as 1.in and 1.out')
  for (const { name, input, answer } of pairs) {
    const written = /(?<!\d)(\d{1,9})[-_]\d+$/.exec(name)?.[1]
    const id = Number(written ?? 1)
    const subtask: Subtask = subtasks.get(id) ?? { id, type: written ? 'min' : 'sum' }
    subtask.cases ??= []
    subtask.cases.push({ input: pathWithin(data, input), output: pathWithin(data, answer) })
    subtasks.set(id, subtask)
  }
  const passedOver = files.filter((file) => /\.in$/i.test(file.name) && !isNumbered(file))
  if (passedOver.length > 0)
    notes.push(`Not judged, having no number: ${listSome(passedOver.map(({ path }) => path))}.`)
  return [...subtasks.values()]
}

/** Those with no score share what is left in whole points, and the last ones get the remainder. */
function shareOut(total: number, parts: { score?: number | null }[]): number[] {
  let left = Math.max(total - sumOf(parts.map(({ score }) => score ?? 0)), 0)
  let sharers = parts.filter(({ score }) => !score).length
  return parts.map(({ score }) => {
    if (score) return score
    const share = sharers === 1 ? left : Math.floor(left / sharers)
    left -= share
    sharers--
    return share
  })
}

function fileOf({ data, config, empty }: Reading, name: string | null | undefined, role: string): PackageFile {
  if (!name || name === '/dev/null') return empty
  const file = findFile(data, name.normalize('NFC'))
  if (!file)
    throw invalid(posix.join(data.path, name), `this ${role} file is missing, but ${shorten(config.path)} names it`)
  return file
}
