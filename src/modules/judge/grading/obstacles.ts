import type { JudgeAbilities, Obstacle } from '../../../contracts/judge/abilities.ts'
import { COMPILE_MEMORY_KB, type Language } from '../languages/index.ts'
import { JURY_LIMITS } from './jury.ts'
import type { JuryProgram, Task } from './task.ts'

/** As much of a machine's abilities as decides which problems it can judge. */
export interface Fitness extends Pick<JudgeAbilities, 'memory_kb'> {
  sandbox: { backend: string | null }
  languages: { id: string; available: boolean; is_pending?: boolean | undefined; allowance_kb?: number | undefined }[]
}

/** What keeps a machine from judging a task in a language, or with none given, in any language. */
export function findObstacles(machine: Fitness, task: Task, languageId?: string): Obstacle[] {
  const usable = machine.languages.filter(({ available, is_pending }) => available || is_pending)
  const obstacles = juryOf(task).flatMap(({ role, program: { language } }): Obstacle[] => {
    if (machine.sandbox.backend === 'portable') return [{ code: 'needs_native_sandbox', role }]
    return usable.some(({ id }) => id === language) ? [] : [{ code: 'jury_language', role, language }]
  })
  const allowances = usable.filter(({ id }) => id === (languageId ?? id)).map(({ allowance_kb = 0 }) => allowance_kb)
  const neededKb = highestLimitKb(task) + (allowances.length > 0 ? Math.min(...allowances) : 0)
  if (machine.memory_kb === undefined || neededKb <= machine.memory_kb) return obstacles
  return [...obstacles, { code: 'memory', needed_kb: neededKb, available_kb: machine.memory_kb }]
}

/** None if any of the machines can judge it. Otherwise those of the one that comes closest. */
export function findCommonObstacles(machines: Fitness[], task: Task, languageId?: string): Obstacle[] {
  const each = machines.map((machine) => findObstacles(machine, task, languageId))
  return each.toSorted((a, b) => a.length - b.length)[0] ?? []
}

export function explainObstacle(obstacle: Obstacle): string {
  switch (obstacle.code) {
    case 'needs_native_sandbox':
      return `The problem has its own ${obstacle.role}, which the portable back end cannot run. It needs a judge with the native sandbox.`
    case 'jury_language':
      return `The ${obstacle.role} is written in ${obstacle.language}, which does not work on this judge.`
    case 'memory':
      return `A run may need ${Math.ceil(obstacle.needed_kb / 1024)} MiB, and the judge has ${Math.floor(obstacle.available_kb / 1024)} MiB. Lower the memory limit, or give the judge more.`
  }
}

/** The most that a judging's programs may hold at once. Compilers run before the others, one at a time. */
export function peakMemoryKb(task: Task, own: Language, languages: readonly Language[]): number {
  const juryKb = juryOf(task).map(({ program }) => {
    const allowanceKb = languages.find(({ id }) => id === program.language)?.allowance.memoryKb ?? 0
    return (program.limits?.memoryLimitKb ?? JURY_LIMITS.memoryLimitKb) + allowanceKb
  })
  const runKb = highestLimitKb(task) + own.allowance.memoryKb
  // An interactor runs beside the submission, and a checker after both.
  const [checkerKb = 0, interactorKb = 0] = task.checkerProgram ? juryKb : [0, ...juryKb]
  return Math.max(COMPILE_MEMORY_KB, runKb + interactorKb, checkerKb)
}

export function juryOf({
  checkerProgram,
  interactor,
}: Task): { role: 'checker' | 'interactor'; program: JuryProgram }[] {
  return [
    ...(checkerProgram ? [{ role: 'checker' as const, program: checkerProgram }] : []),
    ...(interactor ? [{ role: 'interactor' as const, program: interactor }] : []),
  ]
}

function highestLimitKb({ groups, limits }: Task): number {
  const each = groups.flatMap(({ tests }) => tests.map((test) => test.limits?.memoryLimitKb ?? limits.memoryLimitKb))
  return each.reduce((most, limitKb) => Math.max(most, limitKb), each[0] ?? limits.memoryLimitKb)
}
