import type { Task, TestGroup } from '../grading/task.ts'

const JURY_ROLES = ['checkerProgram', 'interactor'] as const

/** The same task with each file named in another way: from paths to stored keys, or back. */
export async function mapTaskFiles<Part extends Omit<Task, 'limits'>>(
  task: Part,
  rename: (file: string) => Promise<string>,
): Promise<Part> {
  const groups: TestGroup[] = []
  for (const group of task.groups) {
    const tests: TestGroup['tests'] = []
    for (const test of group.tests) {
      const [input, answer] = await Promise.all([rename(test.input), rename(test.answer)])
      tests.push({ ...test, input, answer })
    }
    groups.push({ ...group, tests })
  }
  const programs: Pick<Task, (typeof JURY_ROLES)[number]> = {}
  for (const role of JURY_ROLES) {
    const program = task[role]
    if (!program) continue
    const files = await Promise.all(program.files.map(async ({ name, file }) => ({ name, file: await rename(file) })))
    programs[role] = { ...program, files }
  }
  return { ...task, groups, ...programs }
}

/** Every file that `mapTaskFiles` renames. One may be listed more than once. */
export function listTaskFiles(task: Task): string[] {
  return [
    ...task.groups.flatMap((group) => group.tests.flatMap((test) => [test.input, test.answer])),
    ...JURY_ROLES.flatMap((role) => task[role]?.files.map(({ file }) => file) ?? []),
  ]
}
