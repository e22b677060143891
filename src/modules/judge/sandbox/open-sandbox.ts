import { resolve } from 'node:path'
import { findTempRoot, sweepTempFolders } from '../../../platform/temp-folders.ts'
import { openCacheFolder } from './cache-folder.ts'
import { findPrograms } from './host-programs.ts'
import { type Layers, type NativeHost, nativeSandbox } from './native-sandbox.ts'
import { messageOf, type Sandbox, type SandboxCheck, type SandboxMode, type SandboxStatus } from './sandbox.ts'
import { selfTest } from './self-test.ts'
import { locateSupervisor, type Supervisor } from './supervisor-build.ts'
import { findVisiblePaths } from './visible-paths.ts'

/** The newest that native/landlock.c knows. It uses an older one on an older kernel. */
const NEWEST_LANDLOCK_ABI = 6
const CONFINED = 'A test program could reach no other file, socket or process, and was stopped at its memory limit.'
const GET_COMPILER = 'Install one with the C library headers (apt-get install gcc libc6-dev) and restart.'
const GET_LANDLOCK = 'Landlock needs Linux 5.13 or later, with `landlock` among its security modules (lsm=).'
const GET_BUBBLEWRAP = 'Install it (apt-get install bubblewrap) and restart.'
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
  if (options.mode === 'portable') {
    const detail = 'The sandbox is set to portable, which runs no language in this version. Set TOKIBA_SANDBOX=auto.'
    return unavailable('mode', detail)
  }
  if (process.platform !== 'linux' || !['x64', 'arm64'].includes(process.arch)) {
    return unavailable('platform', 'The sandbox needs Linux on x86-64 or arm64. Use a container, a VM or WSL 2.')
  }
  try {
    return await openOnLinux(options)
  } catch (error) {
    return unavailable('folders', `The sandbox's folders cannot be used: ${messageOf(error)}.`)
  }
}

async function openOnLinux(options: SandboxOptions): Promise<OpenedSandbox> {
  const tempRoot = await findTempRoot()
  await sweepTempFolders(tempRoot)
  const cacheFolder = await openCacheFolder(options.cacheDir, tempRoot)
  const privatePaths = [resolve(options.cacheDir), cacheFolder, tempRoot]
  await findVisiblePaths([], privatePaths)

  const { check, supervisor } = await buildSupervisor(options.searchPath, cacheFolder, tempRoot)
  if (!supervisor) return unavailable(check.name, check.detail)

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
  let problem: string | undefined
  for (const compiler of await findPrograms(['cc', 'gcc', 'clang'], searchPath)) {
    const supervisor = await locateSupervisor(compiler, cacheFolder, environment)
    try {
      await supervisor.ensureBuilt()
      return { check: { name: 'compiler', ok: true, detail: `${compiler.path} built the supervisor.` }, supervisor }
    } catch (error) {
      problem ??= `The C compiler ${compiler.path} could not build the supervisor: ${messageOf(error)}.`
    }
  }
  problem ??= 'The sandbox needs a C compiler, and none was found.'
  return { check: { name: 'compiler', ok: false, detail: `${problem} ${GET_COMPILER}` } }
}

/** Each layer alone, then both if both work. */
async function tryBackends(host: NativeHost, options: SandboxOptions): Promise<Trial[]> {
  const landlockAbi = Math.max(1, options.maxLandlockAbi ?? NEWEST_LANDLOCK_ABI)
  const bubblewrapPath = (await findPrograms(['bwrap'], options.searchPath))[0]?.path
  const tryLandlock = (): Promise<Trial> => tryLayers(host, { landlockAbi }, GET_LANDLOCK)
  const tryBubblewrap = async (): Promise<Trial> =>
    bubblewrapPath
      ? tryLayers(host, { bubblewrapPath }, MEND_BUBBLEWRAP)
      : { check: { name: 'bubblewrap', ok: false, detail: `bwrap was not found. ${GET_BUBBLEWRAP}` } }

  if (options.mode === 'landlock') return [await tryLandlock()]
  if (options.mode === 'bubblewrap') return [await tryBubblewrap()]
  const alone = await Promise.all([tryLandlock(), tryBubblewrap()])
  if (!bubblewrapPath || !alone.every((trial) => trial.sandbox)) return alone
  return [...alone, await tryLayers(host, { landlockAbi, bubblewrapPath }, 'Landlock alone is used instead.')]
}

async function tryLayers(host: NativeHost, layers: Layers, advice: string): Promise<Trial> {
  const sandbox = nativeSandbox(host, layers)
  try {
    await selfTest(sandbox, host.supervisor.path)
    return { check: { name: sandbox.backend, ok: true, detail: CONFINED }, sandbox }
  } catch (error) {
    const cause = messageOf(error)
    const detail = `The self-test failed: ${cause.replace(/\.$/, '')}. ${commonAdvice(cause, host) ?? advice}`
    return { check: { name: sandbox.backend, ok: false, detail } }
  }
}

/** For causes that have nothing to do with the layer being tried. */
function commonAdvice(cause: string, { tempRoot }: NativeHost): string | undefined {
  if (/chown|unprivileged (user|group)|root's groups/.test(cause)) {
    return 'Root must be able to become user 65534 here. Otherwise run as an ordinary user.'
  }
  if (/cannot execute|mkdtemp|ENOSPC|disk is full/.test(cause)) {
    return `Programs must be writable and executable in ${tempRoot}. Set TMPDIR to a folder where they are.`
  }
  return undefined
}

function unavailable(name: string, detail: string): OpenedSandbox {
  return { status: { backend: null, checks: [{ name, ok: false, detail }] } }
}
