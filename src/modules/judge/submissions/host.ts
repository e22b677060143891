import type { JudgeAbilities } from '../../../contracts/judge/abilities.ts'
import type { Processes } from '../../../platform/processes/processes.ts'
import type { Logger } from '../../../platform/telemetry/logger.ts'
import { type Grader, type GraderOptions, measureResources, openGrader } from '../grading/index.ts'
import type { LanguageStatus } from '../languages/index.ts'
import { requireRoomToRun } from '../sandbox/index.ts'

/**
 * This machine as a judge. Only a process that works on the judge's queue has one, and it is the only way to the grader.
 * It is examined on first use, and the other processes are then told what was found. Slow self-tests follow in the
 * background, one at a time, and their languages are pending meanwhile.
 */
export interface Host {
  slots: number
  grader(): Promise<Grader>
  /** Whether submissions in a language can be judged here. A self-test that is pending goes ahead of the others. */
  offers(languageId: string): Promise<boolean>
  abilities(): Promise<JudgeAbilities>
  /** Resolves once no examination is under way. */
  settled(): Promise<void>
}

export function createHost(options: GraderOptions, offered: string[], processes: Processes, log: Logger): Host {
  const resources = measureResources(options.resources)
  const { slots, memoryKb } = resources
  const statuses = new Map<string, LanguageStatus>()
  const abilitiesOf = ({ sandbox }: Grader): JudgeAbilities => ({
    sandbox,
    languages: [...statuses.values()],
    slots,
    memory_kb: memoryKb,
  })
  let opening: Promise<Grader> | undefined
  let background: Promise<void> | undefined

  async function open(): Promise<Grader> {
    try {
      // A self-test that failed for want of space would stand until a restart.
      await requireRoomToRun()
      const opened = await openGrader({ ...options, resources })
      const found = await Promise.all(offered.map(opened.examineQuickly))
      for (const status of found) statuses.set(status.id, status)
      await processes.advertise('judge', abilitiesOf(opened))
      const working = found.filter((language) => language.available).map((language) => language.id)
      const pending = found.filter((language) => language.is_pending).map((language) => language.id)
      if (working.length + pending.length === 0) log.warn('no language can be judged here: `tokiba doctor` says why')
      else
        log.info({ backend: opened.sandbox.backend, languages: working, pending, ...resources }, 'the judge is ready')
      background = examinePending(opened, pending)
      return opened
    } catch (error) {
      opening = undefined
      throw error
    }
  }

  async function examinePending(opened: Grader, ids: string[]): Promise<void> {
    for (const id of ids) {
      await examine(opened, id).catch((error) => {
        if (!options.signal?.aborted) log.warn({ err: error, language: id }, 'a self-test could not be reported')
      })
    }
  }

  async function examine(opened: Grader, id: string): Promise<boolean> {
    if (statuses.get(id)?.is_pending) await requireRoomToRun()
    const status = await opened.examine(id)
    if (statuses.get(id)?.is_pending) {
      statuses.set(id, status)
      if (!status.available) log.warn({ language: id, reason: status.reason }, 'a language failed its self-test')
      await processes.advertise('judge', abilitiesOf(opened))
    }
    return status.available
  }

  function grader(): Promise<Grader> {
    opening ??= open()
    return opening
  }

  return {
    slots,
    grader,
    offers: async (id) => offered.includes(id) && examine(await grader(), id),
    abilities: async () => abilitiesOf(await grader()),
    async settled() {
      await opening?.catch(() => {})
      await background
    },
  }
}
