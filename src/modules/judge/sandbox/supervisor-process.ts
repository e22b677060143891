import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { type Run, SandboxError } from './sandbox.ts'

const MAX_COMPLAINT_LENGTH = 1000
/** How long a supervisor may take to notice that it is no longer wanted. It needs milliseconds. */
const STOP_TIMEOUT_MS = 10_000

/** `struct limits` of native/supervisor.h. */
export interface SupervisorLimits {
  cpuMs: number
  idleMs: number
  wallMs: number
  memoryKb: number
  outputBytes: number
  fileBytes: number
  folderBytes: number
  threads: number
}

export interface Report extends Pick<Run, 'exceeded' | 'exitCode' | 'cpuMs' | 'memoryKb'> {
  signal: number | null
  outputBytes: number
  errorBytes: number
}

export interface SupervisorProcess {
  run(command: string[], limits: SupervisorLimits, onStarted?: () => void): Promise<Report>
  /** Ends any run, and settles when the supervisor is gone. */
  stop(): Promise<void>
}

export interface SupervisorLaunch {
  program: string
  args: string[]
  /** Its descriptors from 3 on. */
  descriptors: number[]
  /** Its PIDs then mean nothing to us, and the kernel ends its runs when it dies. */
  hasPidNamespace: boolean
}

/** Speaks the protocol of native/protocol.c. */
export function startSupervisor({ program, args, descriptors, hasPidNamespace }: SupervisorLaunch): SupervisorProcess {
  const child = spawn(program, args, {
    env: {},
    cwd: '/',
    // In a session of its own it survives whatever kills our process group, and so can still end the run.
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', ...descriptors],
  }) as ChildProcessWithoutNullStreams

  let complaint = ''
  const complain = (text: string): void => {
    complaint = (complaint + text).slice(0, MAX_COMPLAINT_LENGTH)
  }
  child.on('error', (error) => complain(error.message))
  if (child.pid === undefined) throw new SandboxError(`cannot start ${program}`)
  const ending = new Promise<string>((resolve) => {
    child.on('close', (code, signal) => resolve(`the supervisor ended with ${signal ?? `status ${code}`}`))
  })
  child.stderr.setEncoding('utf8').on('data', complain)
  // A write fails only when it has died, which the missing answer reports.
  child.stdin.on('error', () => {})
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()

  async function nextMessage<T>(): Promise<T> {
    const line = await lines.next()
    if (!line.done) return JSON.parse(line.value)
    const how = await ending
    throw new SandboxError(complaint.trim() || how)
  }

  async function stop(): Promise<void> {
    child.stdin.end()
    const timer = setTimeout(() => child.kill('SIGKILL'), STOP_TIMEOUT_MS)
    await ending
    clearTimeout(timer)
  }

  async function run(command: string[], limits: SupervisorLimits, onStarted?: () => void): Promise<Report> {
    child.stdin.write(encodeRequest(command, limits))
    const watchdog = setTimeout(stop, limits.wallMs + STOP_TIMEOUT_MS)
    let group: number | undefined
    try {
      group = (await nextMessage<{ group: number }>()).group
      onStarted?.()
      return await nextMessage<Report>()
    } catch (error) {
      if (group && child.signalCode && !hasPidNamespace) killOrphans(group)
      throw error
    } finally {
      clearTimeout(watchdog)
    }
  }

  return { run, stop }
}

function encodeRequest(command: string[], limits: SupervisorLimits): string {
  const { cpuMs, idleMs, wallMs, memoryKb, outputBytes, fileBytes, folderBytes, threads } = limits
  const numbers = [cpuMs, idleMs, wallMs, memoryKb, outputBytes, fileBytes, folderBytes, threads, command.length]
  if (command.some((word) => word.includes('\0'))) throw new SandboxError('a command cannot hold NUL')
  return [...numbers.map(Math.ceil), ...command].map((word) => `${word}\0`).join('')
}

/** The kernel ends the run's first process with a killed supervisor, but not the processes that a compiler started. */
function killOrphans(group: number): void {
  try {
    process.kill(-group, 'SIGKILL')
  } catch {
    // There were none.
  }
}
