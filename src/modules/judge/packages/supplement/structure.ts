import type { ScoreGroup, Task } from '../../grading/task.ts'
import { PACKAGE_LIMITS } from '../limits.ts'

/** Which promise of `Task` is broken, of those that the shape alone does not keep. */
export function structureFaultOf({
  groups,
  scoring,
  checkerProgram,
  interactor,
}: Omit<Task, 'limits'>): string | undefined {
  const names = groups.flatMap(({ tests }) => tests.map(({ name }) => name))
  const known = new Set(names)
  if (names.length > PACKAGE_LIMITS.entries) return `it lists more than ${PACKAGE_LIMITS.entries} tests`
  if (known.size < names.length) return 'two tests have one name'
  for (const { files, main } of [checkerProgram, interactor].filter((program) => !!program)) {
    const own = new Set(files.map(({ name }) => name))
    if (own.size < files.length) return `two files of ${main} have one name`
    if (!own.has(main)) return `${main} is not among its program's files`
  }
  if (!scoring) return undefined

  const unscored = new Set(names)
  const ended = new Set<string>()
  function faultIn({ name, members, requires = [] }: ScoreGroup): string | undefined {
    const later = requires.find((other) => !ended.has(other))
    if (later) return `${name} requires ${later}, which is not an earlier group`
    for (const member of members) {
      if ('test' in member) {
        if (!known.has(member.test)) return `${member.test} is scored, but is no test`
        unscored.delete(member.test)
      } else {
        const fault = faultIn(member)
        if (fault) return fault
      }
    }
    if (members.length === 0) return `${name} has no test`
    if (ended.has(name)) return `${name} is defined twice`
    ended.add(name)
    return undefined
  }
  return faultIn(scoring) ?? [...unscored].map((name) => `${name} is in no scored group`)[0]
}
