import { execFile, spawn } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { once } from 'node:events'
import {
  chmodSync,
  chownSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { afterAll } from 'vitest'
import * as grading from '../../src/modules/judge/grading/index.ts'
import { parseValidatorFlags } from '../../src/modules/judge/grading/validator-flags.ts'
import * as sandbox from '../../src/modules/judge/sandbox/index.ts'
import { packagePath } from '../../src/platform/package.ts'
import { findTempRoot } from '../../src/platform/temp-folders.ts'
import { missing, needs } from './needs.ts'
import { IS_ROOT, ORDINARY_UID } from './ordinary-user.ts'
import { sandboxOperations } from './sandbox-operations.js'

export const execute = promisify(execFile)

const BACKENDS = [
  { name: 'Landlock', backend: 'landlock', options: { mode: 'landlock' } },
  { name: 'Landlock ABI 1', backend: 'landlock', options: { mode: 'landlock', maxLandlockAbi: 1 } },
  { name: 'bubblewrap', backend: 'bubblewrap', options: { mode: 'bubblewrap' } },
  { name: 'both', backend: 'landlock+bubblewrap', options: { mode: 'auto' } },
]

/** Every back end as the current user and, where that is root, as an ordinary user too. */
export const SETUPS = IS_ROOT
  ? BACKENDS.flatMap((setup) => [
      { ...setup, name: `${setup.name} as root` },
      { ...setup, name: `${setup.name} as an ordinary user`, uid: ORDINARY_UID },
    ])
  : BACKENDS
/** For what Landlock's ABI has no part in. */
export const MAIN_SETUPS = SETUPS.filter(({ options }) => !options.maxLandlockAbi)
export const ANY_SETUP = { name: 'any back end', options: { mode: 'auto' } }

/** Makes judges and fixtures for one test file, and removes them when it ends. */
export async function sandboxBench() {
  const root = mkdtempSync(join(process.platform === 'linux' ? await findTempRoot() : tmpdir(), 'tokiba-test-'))
  chmodSync(root, 0o755)
  const judges = new Map()
  const children = []
  let building
  afterAll(async () => {
    await Promise.all(children.map((child) => child.kill()))
    rmSync(root, { recursive: true, force: true })
  })

  /** Open to every user, so that only the sandbox can be what keeps a program out. */
  function folder() {
    const path = mkdtempSync(join(root, 'open-'))
    chmodSync(path, 0o777)
    return path
  }

  function file(content, parent = folder(), name = 'file') {
    writeFileSync(join(parent, name), content)
    chmodSync(join(parent, name), 0o666)
    return join(parent, name)
  }

  /** `tests` are pairs of input and answer. */
  function task(tests, { isSample = true, ...limits } = {}) {
    const parent = folder()
    const cases = tests.map(([input, answer], index) => ({
      name: `test/${index + 1}`,
      input: file(input, parent, `${index}.in`),
      answer: file(answer, parent, `${index}.ans`),
    }))
    return {
      limits: { timeLimitMs: 20_000, memoryLimitKb: 256 * 1024, outputLimitKb: 1024, ...limits },
      groups: [{ name: 'test', isSample, checker: parseValidatorFlags([]), tests: cases }],
    }
  }

  /** Its checker crashes, saying `Error: broken`. */
  function brokenTask(tests) {
    const files = [{ name: 'main.js', file: file("throw new Error('broken')") }]
    const broken = task(tests)
    broken.groups[0].checker = { kind: 'program', args: [] }
    return { ...broken, checkerProgram: { protocol: 'icpc', language: 'javascript', files, main: 'main.js' } }
  }

  function optionsFor({ options, uid }) {
    const dataDir = join(root, `data-${uid ?? 'own'}`)
    mkdirSync(dataDir, { recursive: true, mode: 0o700 })
    if (uid) chownSync(dataDir, uid, uid)
    return { cacheDir: join(dataDir, 'cache'), searchPath: process.env.PATH ?? '', ...options }
  }

  async function startJudgeProcess(setup, tempRoot = folder()) {
    building ??= buildCopy(join(root, 'copy'))
    const child = startChild(await building, optionsFor(setup), setup.uid, { ...process.env, TMPDIR: tempRoot })
    children.push(child)
    return child
  }

  /** Skips the test where the host cannot give this back end. */
  async function judgeFor(setup, skip) {
    needs(skip, 'gcc')
    if (setup.backend?.includes('bubblewrap')) needs(skip, 'bwrap')
    if (!judges.has(setup)) {
      const local = () => ({ ...sandboxOperations(grading, sandbox, optionsFor(setup)), pid: process.pid })
      judges.set(setup, setup.uid ? startJudgeProcess(setup) : local())
    }
    const judge = await judges.get(setup)
    const { backend, checks } = await judge.status()
    if (backend && backend !== 'portable' && backend === (setup.backend ?? backend)) return judge
    const details = checks.filter(({ ok }) => !ok).map(({ detail }) => detail)
    // A sandbox that starts and then leaks is our fault, not a lack of the host's.
    if (details.some((detail) => detail.includes('a confined program'))) throw new Error(details.join(' '))
    missing(skip, `needs ${setup.name}: ${details.join(' ')}`)
  }

  return { folder, file, task, brokenTask, optionsFor, judgeFor, startJudgeProcess }
}

/** The checkout, and Node itself, may be in a folder that another user cannot enter. */
async function buildCopy(copy) {
  await execute('npm', ['run', 'build:server', '--', '--outDir', join(copy, 'dist')], { cwd: packagePath('') })
  for (const name of ['package.json', 'native', 'node_modules/@swc/wasm-typescript'])
    cpSync(packagePath(name), join(copy, name), { recursive: true })
  for (const name of ['sandbox-child.js', 'sandbox-operations.js']) {
    cpSync(packagePath(`test/harness/${name}`), join(copy, name))
  }
  const node = sandbox.isSystemPath(process.execPath) ? process.execPath : join(copy, 'node')
  if (node !== process.execPath) cpSync(process.execPath, node)
  await execute('chmod', ['-R', 'a+rX', copy])
  return { node, script: join(copy, 'sandbox-child.js') }
}

function startChild({ node, script }, options, uid, env) {
  const stdio = ['ignore', 'inherit', 'inherit', 'ipc']
  const child = spawn(node, [script, JSON.stringify(options)], { uid, gid: uid, env, cwd: '/', stdio })
  const exited = once(child, 'exit')
  const waiting = []
  child.on('message', ({ id, value, error }) =>
    error ? waiting[id].reject(new Error(error)) : waiting[id].resolve(value),
  )
  const remote =
    (name) =>
    (...args) =>
      new Promise((resolve, reject) => {
        child.send({ id: waiting.push({ resolve, reject }) - 1, name, args })
        exited.then(() => reject(new Error('the judge process ended')), reject)
      })
  return {
    ...Object.fromEntries(
      ['status', 'examine', 'grade', 'runAsProgram', 'runAsCompiler'].map((name) => [name, remote(name)]),
    ),
    pid: child.pid,
    async kill() {
      child.kill('SIGKILL')
      await exited
    },
  }
}

/** Marks a test's own processes. It serves as a process name, and as a time for `sleep`: a little over 100 s. */
export function uniqueMark() {
  return `100.${randomInt(1e9, 1e10)}`
}

/** Those whose name or last argument is `mark`. */
export function liveProcessesMarked(mark) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const [, name, state, parent] = /^\d+ \((.*)\) (.) (\d+)/s.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))
      const isMarked = name === mark || readFileSync(`/proc/${pid}/cmdline`, 'utf8').endsWith(`\0${mark}\0`)
      if (!isMarked || state === 'Z') return []
      return [{ pid: Number(pid), parent: Number(parent), parentName: readFileSync(`/proc/${parent}/comm`, 'utf8') }]
    } catch {
      return []
    }
  })
}

/** A C program that takes the name `mark` and sleeps for 100 s. */
export function sleeperMarked(mark) {
  return `#include <sys/prctl.h>\n#include <unistd.h>\nint main(void) { prctl(PR_SET_NAME, "${mark}"); sleep(100); }`
}

export function oomScoreAdjustmentOf(pid) {
  return Number(readFileSync(`/proc/${pid}/oom_score_adj`, 'utf8'))
}

export function childrenOf(parent) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      if (!readFileSync(`/proc/${pid}/status`, 'utf8').includes(`\nPPid:\t${parent}\n`)) return []
      const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').trim()
      return [{ pid: Number(pid), command, oomScoreAdjustment: oomScoreAdjustmentOf(pid) }]
    } catch {
      return []
    }
  })
}
