/**
 * A language as plain data. In commands, `{program}` is the toolchain's program, and `{heapMb}` and `{stackKb}`
 * are a heap size and a stack size a little above the memory limit.
 */
export interface Language {
  id: string
  name: string
  /** With the dot, the usual one first. */
  extensions: string[]
  /** Names that the toolchain's program may have, the preferred one first. */
  programs: string[]
  /** Arguments that make it print its real path, for toolchains that version managers hide behind a script. */
  locate?: string[]
  /** What it reads outside the system's programs and libraries. A final `*` matches the rest of a name. */
  readable?: string[]
  environment?: Record<string, string>
  sourceName: string
  /** Fails for a source that deserves CE, in an interpreted language too. */
  compile: string[]
  /** What `compile` makes, if that is a native program. */
  executable?: string
  run: string[]
  /** Added to a problem's limits, to cover what an empty program needs. */
  allowance: { timeMs: number; memoryKb: number }
  /** What the runtime says as it dies of a refused allocation, which is MLE though the memory was never held. */
  outOfMemory: string[]
  /** A program that reads two integers and prints their sum. */
  selfTest: string
  installHint: string
}
