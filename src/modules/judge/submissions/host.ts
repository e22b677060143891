import { availableParallelism } from 'node:os'
import type { JudgeStatus, Language } from '../../../contracts/judge.ts'
import type { Logger } from '../../../platform/telemetry/logger.ts'
import { type Grader, type GraderOptions, openGrader } from '../grading/index.ts'

/** What can be judged on this machine. It is examined on first use, so a process that never judges pays nothing. */
export interface Host {
  slots: number
  grader(): Promise<Grader>
  status(): Promise<JudgeStatus>
  /** Those that work. */
  languages(): Promise<Language[]>
  /** Resolves once no examination is under way. */
  settled(): Promise<void>
}

export function createHost(options: GraderOptions, log: Logger): Host {
  const slots = availableParallelism()
  let opening: Promise<Grader> | undefined

  async function open(): Promise<Grader> {
    try {
      const opened = await openGrader(options)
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
    async status() {
      const { sandbox, languages } = await grader()
      return { sandbox, languages, slots }
    },
    languages: async () => (await grader()).languages.filter((language) => language.available),
    settled: async () => void (await opening?.catch(() => {})),
  }
}
