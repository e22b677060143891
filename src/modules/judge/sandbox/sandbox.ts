export type SandboxMode = 'auto' | 'landlock' | 'bubblewrap' | 'portable'
export type Backend = 'landlock+bubblewrap' | 'landlock' | 'bubblewrap'

export interface SandboxStatus {
  /** Null when nothing can be confined here; the checks then say why, and how to mend it. */
  backend: Backend | null
  checks: SandboxCheck[]
}

export interface SandboxCheck {
  name: string
  ok: boolean
  detail: string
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
}

export interface Workspace {
  /** Where programs see the folder; it is their working directory. */
  path: string
  /** For a file that a compiler has made, since compilers cannot change modes. */
  makeExecutable(name: string): Promise<void>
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
}

export interface Box {
  run(request: RunRequest): Promise<Run>
}

export interface RunRequest {
  /** The program's path, then its arguments. */
  command: string[]
  /** The program gets a copy. Without one, its input is empty. */
  inputPath?: string
  limits: RunLimits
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
