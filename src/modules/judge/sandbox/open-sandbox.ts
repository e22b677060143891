import { resolve } from 'node:path'
import { findTempRoot, sweepTempFolders } from '../../../platform/temp-folders.ts'
import { openCacheFolder } from './cache-folder.ts'
import { findPrograms } from './host-programs.ts'
import { type Layers, type NativeHost, nativeSandbox } from './native-sandbox.ts'
import { portableSandbox } from './portable/portable-sandbox.ts'
import {
  type Backend,
  messageOf,
  type Sandbox,
  type SandboxCheck,
  type SandboxMode,
  type SandboxStatus,
} from './sandbox.ts'
import { selfTest } from './self-test.ts'
import { locateSupervisor, type Supervisor } from './supervisor-build.ts'
import { findVisiblePaths } from './visible-paths.ts'

/** The newest that native/landlock.c knows. It uses an older one on an older kernel. */
const NEWEST_LANDLOCK_ABI = 6
const CONFINED = 'A test program could reach no other file, socket or process, and was stopped at its memory limit.'
const PORTABLE = 'JavaScript and TypeScript run in QuickJS, inside WebAssembly. Timings there are for practice.'
const GET_COMPILER = 'apt-get install gcc libc6-dev'
const GET_LANDLOCK = 'Landlock needs Linux 5.13 or later, with `landlock` among its security modules (lsm=).'
const GET_BUBBLEWRAP = 'apt-get install bubblewrap'
const MEND_BUBBLEWRAP = "bubblewrap needs namespaces, which Docker's defaults and Ubuntu's AppArmor rules deny."

export interface SandboxOptions {
  mode: SandboxMode
  /** Holds the compiled supervisor and the results of self-tests. A temporary folder stands in if it is unwritable. */
  cacheDir: string
  /** Where to look for programs, in the form of PATH. */
  searchPath: string
  /** Uses no newer Landlock than this, as an older kernel would. */
  maxLandlockAbi?: number
}

export interface OpenedSandbox {
  status: SandboxStatus
  /** Absent when nothing can be confined here. */
  ready?: { sandbox: Sandbox; cacheFolder: string }
}

interface Trial {
  check: SandboxCheck
  sandbox?: Sandbox
}

/** Picks the strongest back end that passes its self-test. Never throws: the status says what went wrong. */
export async function openSandbox(options: SandboxOptions): Promise<OpenedSandbox> {
  const native = await openNative(options)
  if (native.ready || options.mode === 'landlock' || options.mode === 'bubblewrap') return native
  await sweepTempFolders()
  const checks = [
    ...native.status.checks,
    { name: 'portable', ok: true, detail: PORTABLE, finding: { code: 'portable_ready' } },
  ]
  return {
    status: { backend: 'portable', checks },
    ready: { sandbox: portableSandbox(), cacheFolder: options.cacheDir },
  }
}

async function openNative(options: SandboxOptions): Promise<OpenedSandbox> {
  if (options.mode === 'portable') {
    const detail = 'The native sandbox is turned off. Set TOKIBA_SANDBOX=auto to use it.'
    return unavailable(failed('mode', detail, { code: 'portable_chosen' }))
  }
  if (process.platform !== 'linux' || !['x64', 'arm64'].includes(process.arch)) {
    const detail = 'The native sandbox needs Linux on x86-64 or arm64. Use a container, a VM or WSL 2.'
    return unavailable(failed('platform', detail, { code: 'wrong_platform' }))
  }
  try {
    return await openOnLinux(options)
  } catch (error) {
    const cause = messageOf(error)
    return unavailable(
      failed('folders', `The sandbox's folders cannot be used: ${cause}.`, { code: 'folders_unusable', cause }),
    )
  }
}

async function openOnLinux(options: SandboxOptions): Promise<OpenedSandbox> {
  const tempRoot = await findTempRoot()
  await sweepTempFolders(tempRoot)
  const cacheFolder = await openCacheFolder(options.cacheDir, tempRoot)
  const privatePaths = [resolve(options.cacheDir), cacheFolder, tempRoot]
  await findVisiblePaths([], privatePaths)

  const { check, supervisor } = await buildSupervisor(options.searchPath, cacheFolder, tempRoot)
  if (!supervisor) return unavailable(check)

  const trials = await tryBackends({ supervisor, tempRoot, privatePaths }, options)
  const checks = [check, ...trials.map((trial) => trial.check)]
  const sandbox = (trials[2]?.sandbox ? trials[2] : trials.find((trial) => trial.sandbox))?.sandbox
  if (!sandbox) return { status: { backend: null, checks } }
  return { status: { backend: sandbox.backend, checks }, ready: { sandbox, cacheFolder } }
}

async function buildSupervisor(
  searchPath: string,
  cacheFolder: string,
  tempRoot: string,
): Promise<{ check: SandboxCheck; supervisor?: Supervisor }> {
  const environment = { PATH: `${searchPath}:/usr/bin:/bin`, TMPDIR: tempRoot }
  let cause: string | undefined
  for (const compiler of await findPrograms(['cc', 'gcc', 'clang'], searchPath)) {
    const supervisor = await locateSupervisor(compiler, cacheFolder, environment)
    try {
      await supervisor.ensureBuilt()
      const detail = `${compiler.path} built the supervisor.`
      return { check: { name: 'compiler', ok: true, detail, finding: { code: 'supervisor_built' } }, supervisor }
    } catch (error) {
      cause ??= `${compiler.path}: ${messageOf(error)}`
    }
  }
  const problem = cause
    ? `The C compiler could not build the supervisor: ${cause}.`
    : 'The native sandbox needs a C compiler, and none was found.'
  const detail = `${problem} Install one with the C library headers (${GET_COMPILER}) and restart.`
  return {
    check: failed('compiler', detail, {
      code: cause ? 'compiler_broken' : 'compiler_missing',
      cause,
      command: GET_COMPILER,
    }),
  }
}

/** Each layer alone, then both if both work. */
async function tryBackends(host: NativeHost, options: SandboxOptions): Promise<Trial[]> {
  const landlockAbi = Math.max(1, options.maxLandlockAbi ?? NEWEST_LANDLOCK_ABI)
  const bubblewrapPath = (await findPrograms(['bwrap'], options.searchPath))[0]?.path
  const tryLandlock = (): Promise<Trial> => tryLayers(host, { landlockAbi })
  const tryBubblewrap = async (): Promise<Trial> =>
    bubblewrapPath
      ? tryLayers(host, { bubblewrapPath })
      : {
          check: failed('bubblewrap', `bwrap was not found. Install it (${GET_BUBBLEWRAP}) and restart.`, {
            code: 'bubblewrap_missing',
            command: GET_BUBBLEWRAP,
          }),
        }

  if (options.mode === 'landlock') return [await tryLandlock()]
  if (options.mode === 'bubblewrap') return [await tryBubblewrap()]
  const alone = await Promise.all([tryLandlock(), tryBubblewrap()])
  if (!bubblewrapPath || !alone.every((trial) => trial.sandbox)) return alone
  return [...alone, await tryLayers(host, { landlockAbi, bubblewrapPath })]
}

async function tryLayers(host: NativeHost, layers: Layers): Promise<Trial> {
  const sandbox = nativeSandbox(host, layers)
  try {
    await selfTest(sandbox, host.supervisor.path)
    return { check: { name: sandbox.backend, ok: true, detail: CONFINED, finding: { code: 'confined' } }, sandbox }
  } catch (error) {
    const cause = messageOf(error)
    const [code, advice] = adviseOn(cause, sandbox.backend, host)
    const detail = `The self-test failed: ${cause.replace(/\.$/, '')}. ${advice}`
    return { check: failed(sandbox.backend, detail, { code, cause }) }
  }
}

/** The first two have nothing to do with the layer being tried. */
function adviseOn(cause: string, backend: Backend, { tempRoot }: NativeHost): [code: string, advice: string] {
  if (/chown|unprivileged (user|group)|root's groups/.test(cause)) {
    return ['user_failed', 'Root must be able to become user 65534 here. Otherwise run as an ordinary user.']
  }
  if (/cannot execute|mkdtemp|ENOSPC|disk is full/.test(cause)) {
    return [
      'temp_failed',
      `Programs must be writable and executable in ${tempRoot}. Set TMPDIR to a folder where they are.`,
    ]
  }
  if (backend === 'landlock') return ['landlock_failed', GET_LANDLOCK]
  return backend === 'bubblewrap'
    ? ['bubblewrap_failed', MEND_BUBBLEWRAP]
    : ['both_failed', 'Landlock alone is used instead.']
}

function failed(name: string, detail: string, finding: SandboxCheck['finding']): SandboxCheck {
  return { name, ok: false, detail, finding }
}

function unavailable(check: SandboxCheck): OpenedSandbox {
  return { status: { backend: null, checks: [check] } }
}
