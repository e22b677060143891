import { posix } from 'node:path'
import type { ScoredTest, ScoreGroup } from '../../grading/task.ts'
import { PACKAGE_LIMITS } from '../limits.ts'
import { invalid, listSome, shorten, unsupported } from '../refusals.ts'
import { inDependencyOrder, sumOf } from '../score-order.ts'
import type { TestPair } from '../test-pairs.ts'
import { findFile, type PackageFile } from '../tree.ts'
import { select, type XmlElement } from '../xml.ts'
import type { Reading } from './reading.ts'

export interface PolygonTest extends TestPair {
  group: string | undefined
  points: number
}

export function chooseTestset({ problem, path, notes }: Reading): XmlElement {
  const testsets = select(problem, 'judging/testset')
  const chosen = testsets.find(({ attributes }) => attributes.name === 'tests') ?? testsets[0]
  if (!chosen) throw invalid(path, 'it has no <testset>')
  const others = testsets.filter((testset) => testset !== chosen).map(({ attributes }) => attributes.name ?? '')
  if (others.length > 0) notes.push(`Test sets that are not judged: ${listSome(others)}.`)
  return chosen
}

export function settingOf(testset: XmlElement, name: string): string {
  return select(testset, name)[0]?.text.trim() ?? ''
}

export function listTests(reading: Reading, testset: XmlElement): PolygonTest[] {
  const listed = select(testset, 'tests/test')
  const count = Number(settingOf(testset, 'test-count') || listed.length)
  if (!(count >= 1 && count <= PACKAGE_LIMITS.entries) || (listed.length > 0 && listed.length !== count)) {
    throw invalid(reading.path, 'there are no tests, or <test-count> is not their number')
  }
  const fileOf = (role: 'input' | 'answer', number: number): PackageFile => {
    const pattern = settingOf(testset, `${role}-path-pattern`)
    const path = pattern.replace(/%0?(\d?)d/, (_, width) => String(number).padStart(Number(width), '0'))
    if (path === pattern) throw invalid(reading.path, `<${role}-path-pattern> must be such as tests/%02d`)
    const file = findFile(reading.folder, path)
    if (file) return file
    const advice =
      "the full package is needed (Linux or Windows), as Polygon's standard one leaves out what is generated"
    throw invalid(posix.join(reading.folder.path, path), `the ${role} file is missing; ${advice}`)
  }
  return Array.from({ length: count }, (_, index) => {
    const { sample, group, points } = listed[index]?.attributes ?? {}
    return {
      name: String(index + 1),
      input: fileOf('input', index + 1),
      answer: fileOf('answer', index + 1),
      isSample: sample === 'true',
      group,
      points: pointsOf(reading, points),
    }
  })
}

/** Undefined when nothing has points: groups alone only sort the tests. */
export function scoringOf(reading: Reading, testset: XmlElement, tests: PolygonTest[]): ScoreGroup | undefined {
  const declared = new Map(select(testset, 'groups/group').map((group) => [group.attributes.name, group]))
  const byGroup = new Map<string | undefined, PolygonTest[]>()
  for (const test of tests) {
    if (!byGroup.has(test.group)) byGroup.set(test.group, [])
    byGroup.get(test.group)?.push(test)
  }
  const groups = [...byGroup].map(([name, own]) => groupOf(reading, name, declared.get(name), own))
  const maxScore = sumOf(groups.map((group) => group.maxScore))
  if (maxScore === 0) return undefined
  return {
    name: 'total',
    members: inDependencyOrder(reading.path, groups),
    aggregate: 'sum',
    onFailure: 'continue',
    maxScore,
  }
}

function groupOf(
  reading: Reading,
  name: string | undefined,
  group: XmlElement | undefined,
  tests: PolygonTest[],
): ScoreGroup {
  const policy = group?.attributes['points-policy'] ?? 'each-test'
  if (policy !== 'each-test' && policy !== 'complete-group') {
    throw unsupported(reading.path, `groups with the points policy ${shorten(policy)}`)
  }
  const isWhole = policy === 'complete-group'
  const testPoints = sumOf(tests.map(({ points }) => points))
  // Some packages give the points to the group and none to its tests.
  const groupPoints = isWhole && testPoints === 0 ? pointsOf(reading, group?.attributes.points) : 0
  const requires = (group ? select(group, 'dependencies/dependency') : []).map(
    ({ attributes }) => `group ${attributes.group}`,
  )
  return {
    name: name === undefined ? 'tests' : `group ${shorten(name)}`,
    members: tests.map((test): ScoredTest => ({ test: test.name, acceptScore: groupPoints || test.points })),
    aggregate: groupPoints ? 'min' : 'sum',
    onFailure: isWhole ? 'stop' : 'continue',
    maxScore: groupPoints || testPoints,
    ...(isWhole && { zeroOnFailure: true }),
    ...(requires.length > 0 && { requires }),
  }
}

function pointsOf({ path }: Reading, written = '0'): number {
  if (!/^\d{1,9}(\.\d+)?$/.test(written)) throw invalid(path, `points must be a number, not "${shorten(written, 40)}"`)
  return Number(written)
}
