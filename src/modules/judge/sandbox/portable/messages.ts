import type { Run, RunLimits } from '../sandbox.ts'

/** What a box asks of its process, which passes it to a new thread. */
export interface Job {
  /** `check` turns the source into the program that `run` runs. */
  action: 'check' | 'run'
  folder: string
  sourceName: string
  /** The files behind standard input, output and error. */
  streams: string[]
  /** Those of `folder` that the program may open. */
  files: string[]
  limits: RunLimits
}

export type Ending = Pick<Run, 'exceeded' | 'exitCode'>
export type Outcome = Ending & Pick<Run, 'cpuMs' | 'memoryKb'>

export interface Usage {
  cpuMs: number
  memoryKb: number
}

/** Of the whole process, which holds one run at a time. */
export function measureUsage(): Usage {
  const { user, system } = process.cpuUsage()
  return { cpuMs: (user + system) / 1000, memoryKb: process.memoryUsage.rss() / 1024 }
}

/** A thread sends one as the program starts, and one with an ending. */
export interface ThreadMessage {
  usage: Usage
  ending?: Ending
}

/** What `check` leaves in the folder. */
export interface CheckedProgram {
  code: string
  isModule: boolean
  sourceMap?: string | undefined
}

export const CHECKED_NAME = '.program.json'
