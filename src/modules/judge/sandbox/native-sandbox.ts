import { constants as fileConstants } from 'node:fs'
import { chown, mkdir, open, readdir, writeFile } from 'node:fs/promises'
import { constants, release } from 'node:os'
import { dirname, join } from 'node:path'
import { makeTempFolder, removeTempFolder } from '../../../platform/temp-folders.ts'
import { attachFiles } from './attached-files.ts'
import { type BoxFiles, pathIn, withBoxFiles } from './box-files.ts'
import { bubblewrapArguments } from './bubblewrap.ts'
import { withChannel } from './channel.ts'
import type { Backend, Box, BoxSpec, Run, RunLimits, Sandbox, Workspace } from './sandbox.ts'
import { fileSource, fillInput, type StreamFiles, withStreamFiles } from './stream-files.ts'
import type { Supervisor } from './supervisor-build.ts'
import { type Report, type SupervisorLimits, startSupervisor } from './supervisor-process.ts'
import { findVisiblePaths, type VisiblePath } from './visible-paths.ts'

/** The user and group of root's runs: `nobody`, which containers with a narrow range of ids also have. */
const RUN_ID = 65534
const MIB = 1024 * 1024
const MAX_THREADS = 128
/** A small output limit should not turn a stack trace into OLE. */
const MIN_ERROR_OUTPUT_BYTES = 8 * MIB
const COMPILER_FILE_BYTES = 128 * MIB
const COMPILER_FOLDER_BYTES = 256 * MIB
/** A run may also spend its wall time waiting for the other side of a channel. */
const CHANNEL_WALL_MS = 300_000

export interface NativeHost {
  supervisor: Supervisor
  tempRoot: string
  /** Folders that no box may be able to read. */
  privatePaths: string[]
}

/** At least one layer, by its type. */
export type Layers =
  { landlockAbi: number; bubblewrapPath?: string } | { landlockAbi?: undefined; bubblewrapPath: string }

/** Trust it only after `selfTest`. */
export function nativeSandbox(host: NativeHost, layers: Layers): Sandbox {
  return {
    backend: backendOf(layers),
    fingerprint: JSON.stringify([layers, host.supervisor.path, host.tempRoot, process.getuid?.(), release()]),
    async withWorkspace(files, use) {
      const outer = await makeTempFolder(host.tempRoot)
      try {
        const path = join(outer, 'work')
        await createWorkFolder(path, files)
        return await use({
          path,
          attach: (attached) => attachFiles(join(outer, 'attached'), attached),
          makeExecutable: (name) => makeExecutable(join(path, name)),
          withBox: (spec, useBox) => withBoxFiles(path, spec, (own) => withBox(host, layers, path, spec, own, useBox)),
        } satisfies Workspace)
      } finally {
        await removeTempFolder(outer)
      }
    },
    async withChannel(use) {
      await host.supervisor.ensureBuilt()
      return withChannel(host.supervisor.path, host.tempRoot, use)
    },
  }
}

function backendOf(layers: Layers): Backend {
  if (!layers.landlockAbi) return 'bubblewrap'
  return layers.bubblewrapPath ? 'landlock+bubblewrap' : 'landlock'
}

async function createWorkFolder(path: string, files: Record<string, Uint8Array>): Promise<void> {
  await mkdir(path, { mode: 0o700 })
  for (const [name, content] of Object.entries(files)) {
    const file = pathIn(path, name)
    await mkdir(dirname(file), { recursive: true, mode: 0o700 })
    await writeFile(file, content, { mode: 0o600 })
  }
  if (process.getuid?.() !== 0) return
  for (const name of [...(await readdir(path, { recursive: true })), '.']) await chown(join(path, name), RUN_ID, RUN_ID)
}

async function makeExecutable(path: string): Promise<void> {
  const file = await open(path, fileConstants.O_RDONLY | fileConstants.O_NOFOLLOW)
  await file.chmod(0o700).finally(() => file.close())
}

async function withBox<T>(
  host: NativeHost,
  layers: Layers,
  folder: string,
  spec: BoxSpec,
  { paths: writable, emptyScratch, ...files }: BoxFiles,
  use: (box: Box) => Promise<T>,
): Promise<T> {
  await host.supervisor.ensureBuilt()
  const visible = await findVisiblePaths(spec.readable, host.privatePaths)
  const supervisorPath = host.supervisor.path
  const view = { supervisorPath, visible, folder, isFolderWritable: spec.role === 'compiler', writable }
  const { channel } = spec

  return withStreamFiles(dirname(folder), async (streams) => {
    spec.signal?.throwIfAborted()
    const supervisor = startSupervisor({
      program: layers.bubblewrapPath ?? supervisorPath,
      args: [
        ...(layers.bubblewrapPath ? bubblewrapArguments(view) : []),
        ...supervisorArguments(folder, spec, visible, layers),
        ...writable.flatMap((path) => ['--write', path]),
      ],
      descriptors: channel
        ? [channel.inputFd, channel.outputFd, streams.error.fd, channel.activityFd]
        : [streams.input.fd, streams.output.fd, streams.error.fd],
      hasPidNamespace: Boolean(layers.bubblewrapPath),
    })
    spec.signal?.addEventListener('abort', supervisor.stop)
    try {
      return await use({
        ...files,
        async run({ command, input, limits, onStarted }) {
          await fillInput(streams.input, input)
          await emptyScratch()
          return describeRun(await supervisor.run(command, supervisorLimits(limits, spec), onStarted), streams)
        },
      })
    } catch (error) {
      spec.signal?.throwIfAborted()
      throw error
    } finally {
      spec.signal?.removeEventListener('abort', supervisor.stop)
      await supervisor.stop()
    }
  })
}

function supervisorArguments(folder: string, spec: BoxSpec, visible: VisiblePath[], layers: Layers): string[] {
  const environment = { HOME: folder, TMPDIR: folder, ...spec.environment }
  return [
    ['--folder', folder, '--role', spec.role],
    ['--landlock-abi', `${layers.landlockAbi ?? 0}`, '--run-id', `${RUN_ID}`],
    spec.mayPairSockets ? ['--sockets', 'pairs'] : [],
    spec.scratch ? ['--scratch', join(folder, spec.scratch)] : [],
    spec.channel ? ['--side', `${spec.channel.side}`] : [],
    ...visible.map(({ path }) => ['--read', path]),
    ...Object.entries(environment).map(([name, value]) => ['--env', `${name}=${value}`]),
  ].flat()
}

function supervisorLimits(
  { cpuMs, idleMs, memoryKb, outputKb }: RunLimits,
  { role, channel }: BoxSpec,
): SupervisorLimits {
  const outputBytes = outputKb * 1024
  return {
    cpuMs,
    idleMs,
    // Reached only by a run that gets less than a twentieth of a core.
    wallMs: 20 * cpuMs + idleMs + 30_000 + (channel ? CHANNEL_WALL_MS : 0),
    memoryKb,
    outputBytes,
    fileBytes: Math.max(outputBytes, role === 'compiler' ? COMPILER_FILE_BYTES : MIN_ERROR_OUTPUT_BYTES),
    folderBytes: COMPILER_FOLDER_BYTES,
    threads: MAX_THREADS,
  }
}

function describeRun({ signal, outputBytes, errorBytes, ...measured }: Report, streams: StreamFiles): Run {
  return {
    ...measured,
    signal: signal === null ? null : signalName(signal),
    stdout: { ...fileSource(streams.output), sizeBytes: outputBytes },
    stderr: { ...fileSource(streams.error), sizeBytes: errorBytes },
  }
}

function signalName(signal: number): string {
  return Object.entries(constants.signals).find(([, number]) => number === signal)?.[0] ?? `signal ${signal}`
}
