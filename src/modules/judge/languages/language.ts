/** A language as data. `placeholders.ts` lists what its commands, environment and paths may hold in braces. */
export interface Language {
  id: string
  name: string
  /** With the dot, the usual one first. */
  extensions: string[]
  /** Names that the toolchain's program may have, the preferred one first. */
  programs: string[]
  /** A second program that it needs, such as a virtual machine. One beside the first is preferred. */
  runner?: string
  /** Arguments that make it print its real path or its home, for toolchains that version managers hide. */
  locate?: string[]
  /** The command that prints its version, if that is not `{program} --version`. */
  version?: string[]
  /** What it reads outside the system's programs and libraries. A final `*` matches the rest of a name. */
  readable?: string[]
  environment?: Record<string, string>
  /** Its runtime cannot work without a connected pair of sockets. */
  pairsSockets?: boolean
  sourceName: string
  /** For a language in which the source decides its file's name, in place of `sourceName`, and `{entry}`. */
  inspect?(source: string): { sourceName: string; entry: string }
  /** Files of our own packages that the compiler finds in `{attached}`: each one's name there, and its specifier. */
  attached?: Record<string, string>
  /**
   * Work that is done once for all sources, or for those that mention `usedBy`. `command` turns `files` into a file
   * called `precompiled`, which the compiler then finds as `name` in `{attached}`. It must also do without.
   */
  precompiled?: { name: string; usedBy?: string; files: Record<string, string>; command: string[] }
  /** Fails for a source that deserves CE, in an interpreted language too. Without it, nothing is CE. */
  compile?: string[]
  /** What `compile` makes, if that is a native program. */
  executable?: string
  run: string[]
  /** Added to a problem's limits, to cover what an empty program needs. */
  allowance: { timeMs: number; memoryKb: number }
  /** What the runtime says as it dies of a refused allocation, which is MLE though the memory was never held. */
  outOfMemory: string[]
  /** A program that reads two integers and prints their sum. */
  selfTest: string
  /** Its self-test may take seconds, so a server does not wait for it. */
  isSlowToTest?: boolean
  installHint: string
}
