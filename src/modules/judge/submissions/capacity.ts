import { JudgeAbilities, type Language } from '../../../contracts/judge/abilities.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import type { KnownProcess } from '../../../platform/processes/roster.ts'
import { LANGUAGES } from '../languages/index.ts'

export const JUDGE_QUEUE = 'judge'

/** A language outlasts its last worker by this long, so that a restart refuses nobody. */
export const RESTART_GRACE_MS = 5 * MINUTE_MS

/** A process that works on the judge's queue. */
export interface Worker extends KnownProcess {
  /** Undefined until it has examined its machine. */
  abilities: JudgeAbilities | undefined
}

/** What the installation can judge. */
export interface Capacity {
  /** The live ones, oldest first. */
  workers: Worker[]
  /** What they can do together. */
  working: Language[]
  /** Accepted although no live worker has them. */
  waiting: Language[]
  /** Of the live workers, and of those that left so lately that they may be restarting. */
  machines: JudgeAbilities[]
}

type Named = Pick<Language, 'id' | 'name'>

/** `own` is this process, if it judges. It counts even when its heartbeat is late. */
export function assessCapacity(
  roster: KnownProcess[],
  own?: { id: string; abilities: JudgeAbilities },
  offered: readonly Named[] = LANGUAGES,
): Capacity {
  const known = roster
    .filter(({ queues }) => queues.includes(JUDGE_QUEUE))
    .map((process): Worker => {
      if (process.id === own?.id) return { ...process, isLive: true, abilities: own.abilities }
      return { ...process, abilities: JudgeAbilities.safeParse(process.offers.judge).data }
    })
  const workers = known.filter(({ isLive }) => isLive).sort((a, b) => a.startedAt - b.startedAt)
  const examined = [own, ...workers].flatMap((worker) => worker?.abilities ?? [])
  const working = languagesOf(examined)
  const gone = known.filter(({ isLive, abilities }) => !isLive && abilities?.languages.some((each) => each.available))
  const pending = examined.flatMap(({ languages }) => languages).filter((language) => language.is_pending)
  const restarting = lastToLeave(gone, examined.length > 0)
  const isUnknown = examined.length === 0 && gone.length === 0
  const expected = [...(isUnknown ? offered : pending).map(withoutVersion), ...languagesOf(restarting)]
  const waiting = [...new Map(expected.map((each) => [each.id, each])).values()].filter(
    ({ id }) => !hasLanguage(working, id),
  )
  return { workers, working, waiting, machines: [...examined, ...restarting] }
}

/** Those that have the language, or with none given, any language. */
export function machinesFor({ machines }: Capacity, languageId?: string): JudgeAbilities[] {
  return machines.filter(({ languages }) =>
    languages.some(({ id, available, is_pending }) => (available || is_pending) && id === (languageId ?? id)),
  )
}

/** No worker has it, had it lately, or has yet to say what it has. */
export function isLanguageGone({ workers, working, waiting }: Capacity, id: string): boolean {
  return !hasLanguage([...working, ...waiting], id) && workers.every(({ abilities }) => abilities)
}

export function isPortable({ sandbox }: Pick<JudgeAbilities, 'sandbox'>): boolean {
  return sandbox.backend === 'portable'
}

export function hasLanguage(languages: Language[], id: string): boolean {
  return languages.some((language) => language.id === id)
}

/** Those that work for any of them, each with its versions. */
export function languagesOf(abilities: JudgeAbilities[]): Language[] {
  const availableOn = (machines: JudgeAbilities[]): Language[] =>
    machines.flatMap(({ languages }) => languages).filter((language) => language.available)
  const available = availableOn(abilities)
  const native = availableOn(abilities.filter((machine) => !isPortable(machine)))
  const names = new Map(available.map(({ id, name }) => [id, name]))
  const ids = new Set([...LANGUAGES.map(({ id }) => id).filter((id) => names.has(id)), ...names.keys()])
  return [...ids].map((id) => {
    const isNative = hasLanguage(native, id)
    const versions = new Set((isNative ? native : available).flatMap((each) => (each.id === id && each.version) || []))
    const version = [...versions].sort().join('; ') || null
    return { id, name: names.get(id) ?? id, version, ...(!isNative && { is_portable: true }) }
  })
}

function withoutVersion({ id, name }: Named): Language {
  return { id, name, version: null }
}

/** While nobody judges, the grace is counted back from the last worker to leave, however long ago that was. */
function lastToLeave(gone: Worker[], isAnyoneJudging: boolean): JudgeAbilities[] {
  const sinceMs = isAnyoneJudging ? 0 : Math.min(...gone.map(({ silentForMs }) => silentForMs))
  const recent = gone.filter(({ silentForMs }) => silentForMs - sinceMs <= RESTART_GRACE_MS)
  return recent.flatMap(({ abilities }) => abilities ?? [])
}
