import { readFileSync } from 'node:fs'
import { availableParallelism, totalmem } from 'node:os'
import { posix } from 'node:path'
import { COMPILE_MEMORY_KB } from '../languages/index.ts'

/** Left for the server to grow into, beyond what it holds as it starts. */
const SERVER_RESERVE_KB = 128 * 1024
const CGROUP_ROOT = '/sys/fs/cgroup'

/** What a machine can give to judging. */
export interface Resources {
  /** Judgings at once. */
  slots: number
  /** For all of them together. */
  memoryKb: number
}

export interface Machine {
  cores: number
  totalKb: number
  /** A file of the kernel's, or '' where there is none. */
  read(path: string): string
}

/** Whatever the operator has `chosen` is taken as it is. */
export function measureResources(chosen: Partial<Resources> = {}, machine: Machine = thisMachine()): Resources {
  const memoryKb = chosen.memoryKb ?? Math.max(0, Math.floor(availableKb(machine)) - SERVER_RESERVE_KB)
  const slots = chosen.slots ?? Math.max(1, Math.floor(Math.min(usableCores(machine), memoryKb / COMPILE_MEMORY_KB)))
  return { slots, memoryKb }
}

function thisMachine(): Machine {
  function read(path: string): string {
    try {
      return process.platform === 'linux' ? readFileSync(path, 'utf8') : ''
    } catch {
      return ''
    }
  }
  return { cores: availableParallelism(), totalKb: totalmem() / 1024, read }
}

function availableKb({ read, totalKb }: Machine): number {
  function room(folder: string, limitFile: string, usageFile: string, prefix: string): number {
    const stat = read(`${folder}/memory.stat`)
    // The kernel gives up cached files before it kills anything.
    const cached = ['active_file', 'inactive_file'].reduce((sum, name) => sum + (field(stat, prefix + name) ?? 0), 0)
    const held = Math.max(0, Number(read(`${folder}/${usageFile}`)) - cached)
    return (boundIn(read(`${folder}/${limitFile}`)) - held) / 1024
  }
  return Math.min(
    // Other systems count their caches as used, so what they call free says little.
    field(read('/proc/meminfo'), 'MemAvailable:') ?? totalKb / 2,
    ...cgroupsOf(read, '').map((folder) => room(folder, 'memory.max', 'memory.current', '')),
    ...cgroupsOf(read, 'memory').map((folder) =>
      room(folder, 'memory.limit_in_bytes', 'memory.usage_in_bytes', 'total_'),
    ),
  )
}

function usableCores({ read, cores }: Machine): number {
  const share = (quota = '', period = ''): number => boundIn(quota) / (Number(period) || 1)
  return Math.min(
    cores,
    ...cgroupsOf(read, '').map((folder) => share(...read(`${folder}/cpu.max`).split(' '))),
    ...cgroupsOf(read, 'cpu').map((folder) =>
      share(read(`${folder}/cpu.cfs_quota_us`), read(`${folder}/cpu.cfs_period_us`)),
    ),
  )
}

/**
 * The folders of this process's group and of each above it, for a controller of version 1 or for '', which is version 2.
 * A container may see its own group at the top, under none of these names.
 */
function cgroupsOf(read: Machine['read'], controller: string): string[] {
  for (const [, controllers = '', path = ''] of read('/proc/self/cgroup').matchAll(/^\d+:([^:]*):(.*)$/gm)) {
    if (!controllers.split(',').includes(controller)) continue
    const names = path.split('/')
    return names.map((_, depth) => posix.join(CGROUP_ROOT, controller, ...names.slice(0, depth + 1)))
  }
  return []
}

/** `max`, -1 and a missing file all mean that there is none. */
function boundIn(text: string): number {
  return Number(text) > 0 ? Number(text) : Number.POSITIVE_INFINITY
}

function field(text: string, name: string): number | undefined {
  const value = new RegExp(`^${name}\\s+(\\d+)`, 'm').exec(text)?.[1]
  return value === undefined ? undefined : Number(value)
}
