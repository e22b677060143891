import { availableParallelism } from 'node:os'
import type { JudgeAbilities } from '../../../contracts/judge.ts'
import type { Processes } from '../../../platform/processes/processes.ts'
import type { Logger } from '../../../platform/telemetry/logger.ts'
import { type Grader, type GraderOptions, openGrader } from '../grading/index.ts'

/**
 * This machine as a judge. Only a process that works on the judge's queue has one, and it is the only way to the grader.
 * It is examined on first use, and the other processes are then told what was found.
 */
export interface Host {
  slots: number
  grader(): Promise<Grader>
  abilities(): Promise<JudgeAbilities>
  /** Resolves once no examination is under way. */
  settled(): Promise<void>
}

export function createHost(options: GraderOptions, processes: Processes, log: Logger): Host {
  const slots = availableParallelism()
  const abilitiesOf = ({ sandbox, languages }: Grader): JudgeAbilities => ({ sandbox, languages, slots })
  let opening: Promise<Grader> | undefined

  async function open(): Promise<Grader> {
    try {
      const opened = await openGrader(options)
      await processes.advertise('judge', abilitiesOf(opened))
      const working = opened.languages.filter((language) => language.available).map((language) => language.id)
      if (working.length > 0) log.info({ backend: opened.sandbox.backend, languages: working }, 'the judge is ready')
      else log.warn('no language can be judged here: `tokiba doctor` says why')
      return opened
    } catch (error) {
      opening = undefined
      throw error
    }
  }

  function grader(): Promise<Grader> {
    opening ??= open()
    return opening
  }

  return {
    slots,
    grader,
    abilities: async () => abilitiesOf(await grader()),
    settled: async () => void (await opening?.catch(() => {})),
  }
}
