import type { JuryProgram, Limits, Task } from '../../grading/task.ts'
import { checkersOf } from '../checking.ts'
import { SUPPLEMENT_NAME } from '../supplement/schema.ts'

/** The program that decides every test, if one does and the format can call it. */
export function validatorOf(task: Task): JuryProgram | undefined {
  const program = task.interactor ?? task.checkerProgram
  if (program?.protocol !== 'icpc' || program.scoreFile === 'on_reject') return undefined
  const modules = program.files.filter(({ name }) => /^[^/]+\.py$/.test(name))
  if (modules.length > 1 && !/^(__main__|main)\.py$/.test(program.main)) return undefined
  return checkersOf(task).every((checker) => 'args' in checker) ? program : undefined
}

export function outputLimitOf({ outputLimitKb }: Limits): number {
  return Math.min(Math.max(outputLimitKb, 1024), 256 * 1024)
}

/** All that could make another system give a submission another result. PE would be WA, which is not counted. */
export function differencesOf(task: Task, areScoresWritten: boolean): string[] {
  const checkers = checkersOf(task)
  const program = task.interactor ?? (checkers.some(({ kind }) => kind === 'program') ? task.checkerProgram : undefined)
  const role = task.interactor ? 'interactor' : 'checker'
  return [
    program && !validatorOf(task) && `the ${role} ${program.main}, as it is called here (${program.protocol})`,
    checkers.some((each) => each.kind === 'exact' && each.ignoreTrailingSpace) && 'comparison line by line',
    task.namedFiles && 'named input and output files',
    task.groups.some(({ tests }) => tests.some(({ limits }) => limits)) && 'limits for single tests',
    task.scoring && !areScoresWritten && "scores by another format's rules",
    outputLimitOf(task.limits) !== task.limits.outputLimitKb && 'an output limit outside 1 to 256 MiB',
  ].filter((difference) => typeof difference === 'string')
}

/** By path. A system that overlooks the unknown key in problem.yaml still accepts nothing: any exit code but 42 and 43 is its error. */
export function warningFiles(differences: string[]): Record<string, string> {
  const message = `This problem needs what the ICPC format cannot say: ${differences.join('; ')}. See README.md.`
  return {
    'output_validator/refuse.py': `#!/usr/bin/env python3\nimport sys\n\nsys.exit(${JSON.stringify(message)})\n`,
    'README.md': `# Before you use this package outside Tokiba

Tokiba imports it as it is. The ICPC format cannot say these parts of the problem, which are in ${SUPPLEMENT_NAME}:

${differences.map((difference) => `- ${difference}`).join('\n')}

So that no other system judges it wrongly, problem.yaml has the unknown key \`needs_tokiba\`, and the output validator always fails.

To judge without those parts, remove that key and output_validator/. Output is then compared token by token. If the problem
has a checker or an interactor, it is under tokiba/: put it in output_validator/, and adapt it if its protocol is not \`icpc\`.
`,
  }
}
