import { fork } from 'node:child_process'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { packagePath } from '../../../../platform/package.ts'
import { withPrivateFolder } from '../../../../platform/temp-folders.ts'
import { pathIn, withBoxFiles } from '../box-files.ts'
import { type Box, type BoxSpec, type Sandbox, SandboxError } from '../sandbox.ts'
import type { Job, Outcome } from './messages.ts'

const STREAMS = ['input', 'output', 'error'] as const
const MAX_COMPLAINT_LENGTH = 1000

/**
 * Runs JavaScript in QuickJS, inside WebAssembly, on any system that Node runs on. Its only commands are
 * `check SOURCE` for a compiler and `run SOURCE` for a program.
 */
export function portableSandbox(): Sandbox {
  return {
    backend: 'portable',
    fingerprint: 'portable',
    withWorkspace: (files, use) =>
      withPrivateFolder(async (outer) => {
        const path = join(outer, 'work')
        await mkdir(path)
        for (const [name, content] of Object.entries(files)) await writeFile(pathIn(path, name), content)
        return use({
          path,
          attach: async () => path,
          makeExecutable: () => lack('native programs'),
          withBox: (spec, useBox) => withBox(outer, path, spec, useBox),
        })
      }),
    withChannel: () => lack('interactors'),
  }
}

function lack(what: string): Promise<never> {
  return Promise.reject(new SandboxError(`the portable back end cannot run ${what}`))
}

function withBox<T>(outer: string, folder: string, spec: BoxSpec, use: (box: Box) => Promise<T>): Promise<T> {
  const { role, files = [], signal } = spec
  return withBoxFiles(outer, { ...spec, files: [...STREAMS] }, (streams) =>
    withBoxFiles(folder, spec, async ({ fill, read, readScratch }) => {
      signal?.throwIfAborted()
      const runner = startRunner(role)
      signal?.addEventListener('abort', runner.stop)
      try {
        return await use({
          fill,
          read,
          readScratch,
          async run({ command: [action, sourceName = ''], input, limits }) {
            if (action !== 'check' && action !== 'run') return lack(`${action}`)
            for (const name of STREAMS) await streams.fill(name, name === 'input' ? input : undefined)
            const outcome = await runner.run({ action, sourceName, folder, streams: streams.paths, files, limits })
            return {
              ...outcome,
              signal: null,
              stdout: await streams.read('output'),
              stderr: await streams.read('error'),
            }
          },
        })
      } catch (error) {
        signal?.throwIfAborted()
        throw error
      } finally {
        signal?.removeEventListener('abort', runner.stop)
        await runner.stop()
      }
    }),
  )
}

/** A process of its own, so that a run's time and memory can be told from the server's, and its end is not the server's. */
function startRunner(role: BoxSpec['role']): { run(job: Job): Promise<Outcome>; stop(): Promise<void> } {
  const child = fork(packagePath('dist/modules/judge/sandbox/portable/runner-process.js'), [role], {
    env: { TZ: 'UTC' },
    execArgv: [],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  })
  let complaint = ''
  const complain = (text: string): void => {
    complaint = (complaint + text).slice(0, MAX_COMPLAINT_LENGTH)
  }
  child.on('error', (error) => complain(error.message))
  if (child.pid === undefined) throw new SandboxError('cannot start a process for the portable back end')
  child.stderr?.setEncoding('utf8').on('data', complain)
  let fail: (error: Error) => void = () => {}
  const ended = new Promise<void>((resolve) =>
    child.once('close', (_, signal) => {
      complaint ||= `the run was ended from outside by ${signal}; is the machine out of memory?`
      fail(new SandboxError(complaint.trim()))
      resolve()
    }),
  )
  return {
    run: (job) =>
      new Promise((resolve, reject) => {
        fail = reject
        child.once('message', resolve)
        child.send(job, (error) => error && ended.then(() => reject(new SandboxError(complaint.trim()))))
      }),
    stop() {
      child.kill('SIGKILL')
      return ended
    },
  }
}
