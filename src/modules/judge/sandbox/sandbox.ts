import type { Finding } from '../../../contracts/judge/abilities.ts'

export type SandboxMode = 'auto' | 'landlock' | 'bubblewrap' | 'portable'
export type Backend = 'landlock+bubblewrap' | 'landlock' | 'bubblewrap' | 'portable'

export interface SandboxStatus {
  /** Null when nothing can be confined here; the checks then say why, and how to mend it. */
  backend: Backend | null
  checks: SandboxCheck[]
}

export interface SandboxCheck {
  name: string
  ok: boolean
  detail: string
  finding: Finding
}

/** A fault of the judge, never of the program being judged. */
export class SandboxError extends Error {
  override name = 'SandboxError'
}

/** Runs untrusted programs. There is no way to run one unconfined through it. */
export interface Sandbox {
  backend: Backend
  /** Changes whenever something that once ran here might no longer. */
  fingerprint: string
  /** Lends a private folder that holds `files`, and removes it afterwards. */
  withWorkspace<T>(files: Record<string, Uint8Array>, use: (workspace: Workspace) => Promise<T>): Promise<T>
  /** Lends a pair of pipes, by which the runs of two boxes talk to each other. */
  withChannel<T>(use: (channel: Channel) => Promise<T>): Promise<T>
}

export type Side = 0 | 1

export interface Channel {
  ends: [ChannelEnd, ChannelEnd]
  /** Once for each pair of runs. Neither learns that the other has ended until `hangUp`, so cause precedes effect. */
  converse<T>(talk: (conversation: Conversation) => Promise<T>): Promise<T>
}

export interface Conversation {
  /** For the side that ends first, once both have started. The other's input ends, and its output is discarded. */
  hangUp(side: Side): Promise<void>
  /** Settles once a side has slept or blocked for `ms` more, or the talk is over. Waiting for a core does not count. */
  untilIdle(side: Side, ms: number): Promise<void>
}

export interface ChannelEnd {
  side: Side
  inputFd: number
  outputFd: number
  activityFd: number
}

export interface Workspace {
  /** Where programs see the folder; it is their working directory. */
  path: string
  /** For a file that a compiler has made, since compilers cannot change modes. */
  makeExecutable(name: string): Promise<void>
  /**
   * Puts files of the host, by name, in a folder beside the workspace, and returns that folder. A box that has it as
   * `readable` can read them, and none can change them. Once for each workspace.
   */
  attach(files: Record<string, string>): Promise<string>
  /** Lends a box for any number of runs, one at a time. No process is left when this settles. */
  withBox<T>(spec: BoxSpec, use: (box: Box) => Promise<T>): Promise<T>
}

export interface BoxSpec {
  /** A compiler may start processes and write in the workspace. A program may only read it. */
  role: 'compiler' | 'program'
  /** What it may read besides the workspace and the system's programs and libraries. Missing paths are ignored. */
  readable: string[]
  environment: Record<string, string>
  signal?: AbortSignal | undefined
  /** A connected pair reaches nothing outside the run, but what waits in it does not count as memory. */
  mayPairSockets?: boolean | undefined
  /** New files in the workspace, which runs may read and overwrite. They keep their content until `fill`. */
  files?: string[]
  /** A new folder in the workspace, where runs may make files. Each run finds it empty. */
  scratch?: string
  /** Takes the place of standard input and output. Time in which the other side works does not count as idle. */
  channel?: ChannelEnd
}

export interface Box {
  run(request: RunRequest): Promise<Run>
  /** Makes one of the box's `files` a copy of `source`, or empty. */
  fill(name: string, source?: Input): Promise<void>
  /** One of the box's `files`, until it is next filled. */
  read(name: string): Promise<Output>
  /** The beginning of a file that the last run made in `scratch`, if it did. */
  readScratch(name: string, maxBytes: number): Promise<string | undefined>
}

/** A local path, or what another run wrote. */
export type Input = string | Output

export interface RunRequest {
  /** The program's path, then its arguments. */
  command: string[]
  /** The program gets a copy. Without one, its input is empty. */
  input?: Input | undefined
  limits: RunLimits
  onStarted?: (() => void) | undefined
}

export interface RunLimits {
  cpuMs: number
  /** Time spent asleep or blocked. Waiting for a free core does not count. */
  idleMs: number
  memoryKb: number
  outputKb: number
}

export interface Run {
  /** The limit that the run passed, whether or not it then had to be stopped. */
  exceeded: 'cpu' | 'idle' | 'memory' | 'output' | 'disk' | 'threads' | null
  exitCode: number | null
  /** Such as `SIGSEGV`. */
  signal: string | null
  cpuMs: number
  memoryKb: number
  /** Both can be read until the box's next run. */
  stdout: Output
  stderr: Output
}

export interface Output extends ByteSource {
  sizeBytes: number
}

export interface ByteSource {
  /** Fills the start of `target` and returns how many bytes it got, 0 at the end. */
  read(target: Uint8Array, position: number): Promise<number>
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
