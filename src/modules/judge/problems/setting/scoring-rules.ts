import { isDeepStrictEqual } from 'node:util'
import type { ScoredGroup } from '../../../../contracts/judge/setting.ts'
import type { ScoredTest, ScoreGroup, Task } from '../../grading/index.ts'
import type { DataGroup } from '../../packages/icpc/data-group.ts'
import { laterScoring } from '../../packages/icpc/scoring.ts'
import { sumOf } from '../../packages/score-order.ts'
import { refuse } from './edit.ts'
import { listTests, withTestList } from './test-list.ts'

const FOLDER = 'secret/'

const isTest = (member: ScoreGroup | ScoredTest): member is ScoredTest => 'test' in member
const shortName = (name: string): string => (name.startsWith(FOLDER) ? name.slice(FOLDER.length) : name)

/** The groups that count and hold tests of their own. */
function leavesOf(group: ScoreGroup): ScoreGroup[] {
  if (group.isIgnored) return []
  const below = group.members.flatMap((member) => (isTest(member) ? [] : leavesOf(member)))
  return group.members.some(isTest) ? [group, ...below] : below
}

export function describeGroups({ scoring }: Task): ScoredGroup[] {
  return (scoring ? leavesOf(scoring) : []).map(
    ({ name, maxScore, aggregate, zeroOnFailure, requires = [], members }) => ({
      name: shortName(name),
      points: maxScore ?? 0,
      rule: aggregate === 'min' || zeroOnFailure ? 'all' : 'each',
      requires: requires.map(shortName),
      tests: members.filter(isTest).map(({ test }) => test),
    }),
  )
}

/** Whether the scores follow rules that `describeGroups` does not tell. */
export function isScoringCustom(task: Task): boolean {
  const groups = describeGroups(task)
  return (
    Boolean(task.scoring) &&
    (Boolean(faultOf(task, groups)) || !isDeepStrictEqual(scoringOf(task, groups), task.scoring))
  )
}

/** A code and its message. */
function faultOf(task: Task, groups: ScoredGroup[]): [string, string] | undefined {
  const known = new Set(listTests(task).map(({ test }) => test.name))
  const earlier = new Set<string>()
  for (const { name, tests, requires } of groups) {
    if (earlier.has(name)) return ['name_taken', name]
    if (tests.length === 0) return ['group_empty', `${name} has no test`]
    const unknown = tests.find((test) => !known.has(test))
    if (unknown) return ['no_such_name', unknown]
    const later = requires.find((other) => !earlier.has(other))
    if (later) return ['group_not_earlier', `${name} requires ${later}`]
    earlier.add(name)
  }
  const grouped = new Set(groups.flatMap(({ tests }) => tests))
  const loose = listTests(task).find(({ test, group }) => !group.isSample && !grouped.has(test.name))
  return loose && ['test_ungrouped', `${loose.test.name} is in no group`]
}

/** By the ICPC format's own rules, so that the problem can be exported. Samples in no group are judged and earn nothing. */
function scoringOf(task: Task, groups: ScoredGroup[]): ScoreGroup {
  const names = listTests(task).map(({ test }) => test.name)
  const folder = (name: string, members: DataGroup['members'], yaml?: DataGroup['yaml']): DataGroup => ({
    name,
    path: name,
    yaml,
    members,
  })
  const scored = groups.map(({ name, points, rule, requires, tests }) => {
    const own = new Set(tests)
    return folder(
      FOLDER + name,
      names.filter((test) => own.has(test)),
      {
        max_score: points,
        score_aggregation: rule === 'all' ? 'pass-fail' : 'sum',
        require_pass: requires.map((other) => FOLDER + other),
      },
    )
  })
  const grouped = new Set(groups.flatMap(({ tests }) => tests))
  const samples = names.filter((name) => !grouped.has(name))
  const secret = folder('secret', scored, { max_score: groups.reduce((sum, { points }) => sum + points, 0) })
  return laterScoring(folder('', samples.length > 0 ? [folder('sample', samples), secret] : [secret]), '2025-09')
}

export function withGroups(task: Task, groups: ScoredGroup[]): Task {
  if (groups.length === 0) return { ...task, scoring: undefined }
  const fault = faultOf(task, groups)
  if (fault) refuse('groups', ...fault)
  return { ...task, scoring: scoringOf(task, groups) }
}

/**
 * Carries the scores of `before` over to the changed tests of `task`. `moves` has the group of each test that is new or
 * changes groups, or null for a sample that earns nothing.
 */
export function carryScoring(before: Task, task: Task, moves: Map<string, string | null>): Task {
  const groups = describeGroups(before)
  const unknown = [...moves.values()].find((name) => name !== null && !groups.some((group) => group.name === name))
  if (unknown) refuse('group', 'no_such_name', unknown)
  if (!before.scoring) return task
  const names = listTests(task).map(({ test }) => test.name)
  const testsOf = (group: string | null, old: string[]): string[] => {
    const own = new Set(old)
    return names.filter((name) => (moves.has(name) ? moves.get(name) === group : own.has(name)))
  }
  if (!isScoringCustom(before)) {
    return withGroups(
      task,
      groups.map((group) => ({ ...group, tests: testsOf(group.name, group.tests) })),
    )
  }
  const needsSampleGroup =
    [...moves.values()].includes(null) && !before.scoring.members.some((member) => !isTest(member) && member.isIgnored)
  if (needsSampleGroup) for (const [name, group] of moves) if (group === null) moves.set(name, groups[0]?.name ?? null)
  return { ...task, scoring: withMembers(before.scoring, testsOf) }
}

function withMembers(group: ScoreGroup, testsOf: (group: string | null, old: string[]) => string[]): ScoreGroup {
  const old = new Map(group.members.filter(isTest).map((member) => [member.test, member]))
  const names = old.size > 0 ? testsOf(group.isIgnored ? null : shortName(group.name), [...old.keys()]) : []
  const tests = scoreTests(group, old, names)
  // Tests take the places that tests had among the subgroups.
  const members = group.members.flatMap((member): ScoreGroup['members'] => {
    if (isTest(member)) return tests.splice(0, 1)
    const changed = withMembers(member, testsOf)
    return changed.members.length > 0 ? [changed] : []
  })
  members.push(...tests)
  if (members.length === 0 && !group.isIgnored) refuse('groups', 'group_empty', `${shortName(group.name)} has no test`)
  return { ...group, members }
}

/**
 * A group keeps its points. Tests that shared them evenly, or as evenly as whole points allow, share them anew. Among uneven
 * shares a new test has none, and the others take a removed one's in proportion.
 */
function scoreTests(group: ScoreGroup, old: Map<string, ScoredTest>, names: string[]): ScoredTest[] {
  const [first] = old.values()
  if (!first) return []
  const isSameTests = names.length === old.size && names.every((test) => old.has(test))
  if (group.aggregate !== 'sum' || first.acceptScore === null || isSameTests) {
    return names.map((test) => old.get(test) ?? { ...first, test })
  }
  const shareOf = (test: string): number => old.get(test)?.acceptScore ?? 0
  const shares = [...old.keys()].map(shareOf)
  const [total, kept] = [sumOf(shares), sumOf(names.map(shareOf))]
  const [least, most] = [Math.min(...shares), Math.max(...shares)]
  const isEven = kept === 0 || least === most || (least > 0 && most - least === 1)
  return names.map((test) => {
    const acceptScore = isEven ? total / names.length : shareOf(test) * (total / kept)
    const like = old.get(test) ?? first
    return { ...like, test, acceptScore, ...('maxScore' in like && { maxScore: acceptScore }) }
  })
}

/** The same task with each group's tests in its folder, which is the only way for a package to group them. */
export function inGroupFolders(task: Task): Task {
  if (!task.scoring || isScoringCustom(task)) return task
  const groups = describeGroups(task)
  const tests = new Map(listTests(task).map((listed) => [listed.test.name, listed]))
  const grouped = new Set(groups.flatMap((group) => group.tests))
  const samples = [...tests.keys()].filter((name) => !grouped.has(name))
  const folders = [
    { folder: 'sample/', names: samples },
    ...groups.map(({ name, tests }) => ({ folder: `${FOLDER}${name}/`, names: tests })),
  ]
  const order = folders.flatMap(({ names }) => names)
  const isInPlace = folders.every(({ folder, names }) => names.every((name) => name.startsWith(folder)))
  if (isInPlace && isDeepStrictEqual(order, order.toSorted()) && isDeepStrictEqual(order, [...tests.keys()]))
    return task

  const numbered = (at: number, count: number): string => String(at + 1).padStart(String(count).length, '0')
  const folderOf = new Map(
    groups.map(({ name }, at) => [name, `${numbered(at, groups.length)}-${name.replace(/[^\w-]+/g, '_')}`]),
  )
  const placed: ReturnType<typeof listTests> = []
  const place = (folder: string, names: string[]): string[] =>
    names.map((old, at) => {
      const name = `${folder}/${numbered(at, names.length)}`
      const listed = tests.get(old)
      if (listed)
        placed.push({ test: { ...listed.test, name }, group: { ...listed.group, isSample: folder === 'sample' } })
      return name
    })
  place(
    'sample',
    [...tests].flatMap(([name, { group }]) => (group.isSample ? name : [])),
  )
  const renamed = groups.map((group) => {
    const name = folderOf.get(group.name) ?? group.name
    const requires = group.requires.flatMap((other) => folderOf.get(other) ?? [])
    return { ...group, name, requires, tests: place(FOLDER + name, group.tests) }
  })
  return withGroups(withTestList(task, placed), renamed)
}
