import { toTime } from '../../../contracts/common.ts'
import type { JobProcess, JobQueue, JobsOverview } from '../../../contracts/jobs.ts'
import { MODULE_NAMES, type ModuleName } from '../../../contracts/site.ts'
import { BROADCAST_QUEUE } from '../../../platform/jobs/job.ts'
import type { Outbox } from '../../../platform/jobs/outbox.ts'
import type { JobCounts } from '../../../platform/jobs/outbox-store.ts'
import type { Processes } from '../../../platform/processes/processes.ts'
import { findDisagreements, type KnownProcess } from '../../../platform/processes/roster.ts'

const MAX_ENDED_SHOWN = 5

export interface JobsAdmin {
  jobs: Pick<Outbox, 'knownQueues' | 'statusByJob' | 'deadLetters'>
  processes: Processes
  /** Those that are on in this process. */
  modules: readonly string[]
  boardPath: string | null
  isRedisAway(): boolean
}

export async function describeJobs({
  jobs,
  processes,
  modules,
  boardPath,
  isRedisAway,
}: JobsAdmin): Promise<JobsOverview> {
  const [counts, roster] = await Promise.all([jobs.statusByJob(), processes.list()])
  // Not in the roster's order, which changes with every heartbeat.
  const live = roster.filter(({ isLive }) => isLive).sort((a, b) => (a.id < b.id ? -1 : 1))
  const ended = roster.filter(({ isLive }) => !isLive).slice(0, MAX_ENDED_SHOWN)
  const modulesOn = new Set([...modules, ...live.flatMap((process) => process.modules)])
  const modulesOff = MODULE_NAMES.filter((module) => !modulesOn.has(module))
  const names = [...jobs.knownQueues(), ...live.flatMap(({ queues }) => queues), ...counts.map(({ queue }) => queue)]
  return {
    queues: [...new Set(names)].sort().map((name) => describeQueue(name, counts, live, modulesOff)),
    processes: [...live, ...ended].map(presentProcess),
    disagreements: findDisagreements(live).map(({ setting, between, message }) => ({
      code: setting,
      process_ids: between.map(({ id }) => id),
      message,
    })),
    is_redis_away: isRedisAway(),
    board_path: boardPath,
  }
}

/** Undefined for the jobs of the parts that are always on. */
function moduleOf(job: JobCounts): ModuleName | undefined {
  return MODULE_NAMES.find((module) => job.name.startsWith(`${module}.`))
}

function total(jobs: JobCounts[], ...states: ('waiting' | 'delayed' | 'running' | 'dead')[]): number {
  return jobs.flatMap((job) => states.map((state) => job[state])).reduce((sum, count) => sum + count, 0)
}

function describeQueue(name: string, counts: JobCounts[], live: KnownProcess[], modulesOff: ModuleName[]): JobQueue {
  const all = counts.filter(({ queue }) => queue === name)
  const ofModule = (module: ModuleName): JobCounts[] => all.filter((job) => moduleOf(job) === module)
  const active = all.filter((job) => !modulesOff.some((module) => module === moduleOf(job)))
  const workers = live.filter(({ queues }) => name === BROADCAST_QUEUE || queues.includes(name))
  const isUnattended = (job: JobCounts): boolean => {
    const module = moduleOf(job)
    return !workers.some(({ modules }) => module === undefined || modules.includes(module))
  }
  const waiting = total(active, 'waiting')
  return {
    name,
    waiting,
    delayed: total(active, 'delayed'),
    running: total(all, 'running'),
    dead: total(all, 'dead'),
    oldest_waiting_ms: waiting > 0 ? Math.max(...active.map((job) => job.oldestWaitingMs)) : null,
    processes: workers.length,
    unattended: total(active.filter(isUnattended), 'waiting'),
    held: modulesOff
      .map((module) => ({ module, count: total(ofModule(module), 'waiting', 'delayed') }))
      .filter(({ count }) => count > 0),
  }
}

function presentProcess(process: KnownProcess): JobProcess {
  const { id, command, host, pid, version, modules, queues } = process
  const state = { started_at: toTime(process.startedAt), silent_for_ms: process.silentForMs, is_live: process.isLive }
  return { id, command, host, pid, version, modules, queues, ...state }
}
