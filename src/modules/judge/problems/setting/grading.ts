import { buffer } from 'node:stream/consumers'
import { Refusal } from '../../../../contracts/errors.ts'
import type { GradingChange, JuryRole, ProblemSetup, Program } from '../../../../contracts/judge/setting.ts'
import type { JudgeContext } from '../../context.ts'
import type { JuryProgram, Task } from '../../grading/index.ts'
import { checkingFaultOf } from '../../packages/checking.ts'
import { decodeText } from '../../statements/index.ts'
import { loadTask } from '../store.ts'
import type { ProblemRow } from '../tables.ts'
import { type Edit, refuse } from './edit.ts'
import { describeGrading, withComparison } from './grading-rules.ts'
import { requireLanguageOf, storeText } from './sources.ts'
import { editTask, type Keep } from './versions.ts'

const PROGRAMS = { checker: 'checkerProgram', interactor: 'interactor' } as const
const INCLUDES_TESTLIB = /#[ \t]*include[ \t]*["<]testlib\.h/

/** What the change leaves out stays as it is, and so does all that the editor cannot say. */
export function changeGrading(edit: Edit, change: GradingChange): Promise<ProblemSetup> {
  return editTask(edit, 'grading', async (before, keep) => {
    const shown = describeGrading(before)
    const { input_file: input, output_file: output, on_failure, ...wanted } = { ...shown, ...change }
    const task: Task = {
      ...before,
      limits: {
        timeLimitMs: wanted.time_limit_ms,
        memoryLimitKb: wanted.memory_limit_kb,
        outputLimitKb: wanted.output_limit_kb,
      },
      groups: withComparison(before, change.comparison),
      namedFiles: input || output ? { input, output } : undefined,
      onFailure: on_failure === shown.on_failure ? before.onFailure : on_failure,
    }
    for (const role of ['checker', 'interactor'] as const) {
      const program = change[role]
      if (program === undefined) continue
      task[PROGRAMS[role]] = program
        ? await storeProgram(edit.judge, role, program, before[PROGRAMS[role]], keep)
        : undefined
    }
    const fault = checkingFaultOf(task)
    if (fault) refuse(...fault)
    return task
  })
}

async function storeProgram(
  judge: JudgeContext,
  role: JuryRole,
  { protocol, main, files }: Program,
  old: JuryProgram | undefined,
  keep: Keep,
): Promise<JuryProgram> {
  const names = new Set(files.map(({ name }) => name))
  if (!names.has(main)) refuse(role, 'program_needed', 'main must name one of the files')
  if (names.size < files.length) refuse(role, 'name_taken', 'Two files have one name')
  if (!names.has('testlib.h') && files.some(({ source = '' }) => INCLUDES_TESTLIB.test(source))) {
    refuse(role, 'testlib_missing', 'The judge has no testlib.h of its own, so it must be among the files')
  }
  const kind =
    old?.protocol === protocol ? old : { ...old, points: undefined, protocol: requireProtocol(role, protocol) }
  const language = old?.main === main ? old.language : await requireLanguageOf(judge, role, main)
  const stored: JuryProgram['files'] = []
  for (const { name, source } of files) {
    const file =
      source === undefined ? old?.files.find((each) => each.name === name)?.file : keep(await storeText(judge, source))
    stored.push({ name, file: file ?? refuse(role, 'no_such_name', name) })
  }
  return { ...kind, language, main, files: stored }
}

function requireProtocol(role: JuryRole, protocol: string): JuryProgram['protocol'] {
  return protocol === 'icpc' || protocol === 'testlib'
    ? protocol
    : refuse(`${role}.protocol`, 'invalid', 'Use icpc or testlib')
}

export async function readProgramFile(
  { db, blobs }: JudgeContext,
  problem: ProblemRow,
  role: JuryRole,
  name: string,
): Promise<{ source: string }> {
  const task = await loadTask(db.primary, problem.id, problem.version)
  const key = task[PROGRAMS[role]]?.files.find((file) => file.name === name)?.file
  if (!key) throw new Refusal('not_found', `The ${role} has no such file`)
  return { source: decodeText(await buffer(await blobs.open(key))) }
}
