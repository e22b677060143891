import type { HostProgram } from '../sandbox/index.ts'

/** V8 counts a stack's bytes in 31 bits. */
export const MAX_STACK_KB = 2 * 1024 * 1024 - 1
const MAX_JVM_STACK_MB = 1024
const PLACEHOLDER = /\{(\w+)(?:\+(\d+))?\}/g

export interface Tools {
  program: HostProgram
  /** The folder above the one that really holds the program. */
  home: string
  runner?: HostProgram
  runnerHome?: string
}

export type Values = Record<string, string | number | undefined>

/** Replaces each `{name}` that has a value. `{name+32}` adds to a number. */
export function fill(word: string, values: Values): string {
  return word.replace(PLACEHOLDER, (whole, name: string, more = '0') => {
    const value = Object.hasOwn(values, name) ? values[name] : undefined
    return typeof value === 'number' ? `${value + Number(more)}` : (value ?? whole)
  })
}

export function placeholdersIn(word: string): string[] {
  return [...word.matchAll(PLACEHOLDER)].map(([, name = '']) => name)
}

export function toolchainValues({ program, home, runner, runnerHome }: Tools): Values {
  return { program: program.path, home, runner: runner?.path, runnerHome }
}

/** `limitKb` is the problem's limit, and `enforcedKb` is that with the language's allowance. */
export function memoryValues(limitKb: number, enforcedKb: number): Values {
  // Above the limit, so that the supervisor's check comes before the runtime's own. V8 takes seconds to unwind a stack
  // that has overflowed, which would make endless recursion TLE.
  const aboveMb = Math.ceil(enforcedKb / 1024) + 64
  return {
    memoryMb: Math.ceil(limitKb / 1024),
    heapMb: aboveMb,
    stackKb: Math.min(aboveMb * 1024, MAX_STACK_KB),
    jvmStackMb: Math.min(aboveMb, MAX_JVM_STACK_MB),
  }
}
