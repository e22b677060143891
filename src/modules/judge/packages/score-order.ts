import type { ScoreGroup } from '../grading/task.ts'
import { invalid, shorten } from './refusals.ts'

const MAX_GROUPS = 1000

/** Keeps the order, except that a group waits for those that it requires. */
export function inDependencyOrder(path: string, groups: ScoreGroup[]): ScoreGroup[] {
  if (groups.length > MAX_GROUPS) throw invalid(path, `there are more than ${MAX_GROUPS} groups of tests`)
  const names = new Set<string>()
  for (const { name } of groups) {
    if (names.has(name)) throw invalid(path, `${shorten(name)} is defined twice`)
    names.add(name)
  }
  const ordered = new Map<string, ScoreGroup>()
  while (ordered.size < groups.length) {
    const waiting = groups.filter(({ name }) => !ordered.has(name))
    const next = waiting.find(({ requires = [] }) => requires.every((name) => ordered.has(name)))
    if (!next) {
      const unknown = waiting.flatMap(({ requires = [] }) => requires).find((name) => !names.has(name))
      throw invalid(
        path,
        unknown ? `${shorten(unknown)} is required, but has no tests` : 'groups require each other in a circle',
      )
    }
    ordered.set(next.name, next)
  }
  return [...ordered.values()]
}

export function sumOf(scores: (number | null)[]): number {
  return scores.reduce<number>((sum, score) => sum + (score ?? 0), 0)
}
