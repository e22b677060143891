import type { JuryProgram, Task, TestCase } from '../../grading/task.ts'
import type { Supplement } from './schema.ts'

type Described = Pick<Supplement, 'copies'> & { judging: Omit<Task, 'limits'> }

/** `placed` are the tests under data/, by their names there. They may be in another order, and one may be there twice. */
export function describeJudging(
  { limits: _inProblemYaml, ...task }: Task,
  placed: TestCase[],
  programs: { checkerProgram?: JuryProgram; interactor?: JuryProgram },
): Described {
  const contentOf = ({ input, answer }: TestCase): string => `${input} ${answer}`
  const places = new Map<string, string[]>()
  for (const test of placed.toReversed()) {
    if (!places.get(contentOf(test))?.push(test.name)) places.set(contentOf(test), [test.name])
  }
  const groups = task.groups.map((group) => ({
    ...group,
    tests: group.tests.map((test) => {
      const place = places.get(contentOf(test))?.pop()
      if (!place) throw new Error(`The test ${test.name} has no place in the package`)
      return { ...test, input: `data/${place}.in`, answer: `data/${place}.ans` }
    }),
  }))
  const copies = [...places.values()].flat().map((place) => `data/${place}.in`)
  return { judging: { ...task, groups, ...programs }, ...(copies.length > 0 && { copies }) }
}
