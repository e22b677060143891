import { chmodSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { findProgram, needs } from '../../../../test/harness/needs.ts'
import { ANY_SETUP, execute, SETUPS, sandboxBench } from '../../../../test/harness/sandbox.ts'
import { packagePath } from '../../../platform/package.ts'
import { openSandbox } from './index.ts'
import { findVisiblePaths } from './visible-paths.ts'

const bench = await sandboxBench()
const open = (options) => openSandbox({ ...bench.optionsFor(ANY_SETUP), ...options })

/** A search path with the C compiler and, if given, a stand-in for bubblewrap. */
function searchPathWith(bwrapScript?) {
  const folder = bench.folder()
  symlinkSync(findProgram('gcc'), join(folder, 'gcc'))
  if (bwrapScript) chmodSync(bench.file(`#!/bin/sh\n${bwrapScript}`, folder, 'bwrap'), 0o755)
  return folder
}

function runTrue(sandbox, command = ['/bin/true']) {
  const limits = { cpuMs: 20_000, idleMs: 20_000, memoryKb: 65_536, outputKb: 1 }
  return sandbox.withWorkspace({}, (workspace) =>
    workspace.withBox({ role: 'program', readable: [], environment: {} }, (box) => box.run({ command, limits })),
  )
}

test('the supervisor compiles without a warning', async ({ skip }) => {
  needs(skip, 'gcc')
  const sources = readdirSync(packagePath('native')).filter((name) => name.endsWith('.c'))
  const args = ['-std=gnu11', '-O1', '-Wall', '-Wextra', '-o', join(bench.folder(), 'supervisor'), ...sources]
  expect((await execute('gcc', args, { cwd: packagePath('native') })).stderr).toBe('')
})

test('a bubblewrap that isolates nothing fails the self-test', async ({ skip }) => {
  await bench.judgeFor(ANY_SETUP, skip)
  const searchPath = searchPathWith(`
    while [ "$1" != -- ]; do [ "$1" = --ro-bind ] && [ "$3" = /supervisor ] && supervisor=$2; shift; done
    shift 2
    exec "$supervisor" "$@"`)
  const { status, ready } = await open({ mode: 'bubblewrap', searchPath })
  expect([status.backend, ready]).toEqual([null, undefined])
  expect(status.checks.at(-1).detail).toContain("could read another run's file, write a file")
})

test.for([
  { how: 'is missing', script: undefined, detail: 'apt-get install bubblewrap' },
  { how: 'is refused', script: 'echo "bwrap: No permissions" >&2; exit 1', detail: 'bwrap: No permissions' },
])('where bubblewrap $how, Landlock is used alone and the status says why', async ({ script, detail }, { skip }) => {
  await bench.judgeFor(SETUPS[0], skip)
  expect((await open({ searchPath: searchPathWith(script) })).status).toMatchObject({
    backend: 'landlock',
    checks: [{ ok: true }, { ok: true }, { name: 'bubblewrap', ok: false, detail: expect.stringContaining(detail) }],
  })
})

test('two starts that race for an empty cache both work, and a later one compiles nothing', async ({ skip }) => {
  await bench.judgeFor(ANY_SETUP, skip)
  const cacheDir = join(bench.folder(), 'new', 'cache')
  const racers = await Promise.all([open({ cacheDir }), open({ cacheDir })])
  expect(racers.map(({ status }) => status.backend)).not.toContain('portable')
  const entries = () => readdirSync(cacheDir).map((name) => [name, statSync(join(cacheDir, name)).ino])
  const before = entries()
  expect(before).toHaveLength(1)
  await open({ cacheDir })
  expect(entries()).toEqual(before)

  rmSync(cacheDir, { recursive: true })
  expect(await runTrue(racers[0].ready.sandbox)).toMatchObject({ exitCode: 0 })
})

test('a cache folder that cannot be written is replaced by a private one', async ({ skip }) => {
  await bench.judgeFor(ANY_SETUP, skip)
  const { ready } = await open({ cacheDir: join(bench.file(''), 'under-a-file') })
  expect(statSync(ready.cacheFolder).mode & 0o777).toBe(0o700)
  expect(await runTrue(ready.sandbox)).toMatchObject({ exitCode: 0 })
  rmSync(ready.cacheFolder, { recursive: true })
})

test("a program that cannot be started is the judge's fault, not a run", async ({ skip }) => {
  await bench.judgeFor(ANY_SETUP, skip)
  await expect(runTrue((await open()).ready.sandbox, ['./absent'])).rejects.toMatchObject({
    name: 'SandboxError',
    message: expect.stringContaining('./absent'),
  })
})

test('data in a folder that programs could read is refused, and /usr/src is not such a folder', async () => {
  const toolchain = bench.folder()
  await expect(findVisiblePaths([toolchain], [join(toolchain, 'data')])).rejects.toThrow('judged programs can read')
  await expect(findVisiblePaths([], ['/usr/src/app/data', '/usr/library'])).resolves.not.toEqual([])
})
