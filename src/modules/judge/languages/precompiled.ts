import { constants } from 'node:fs'
import { access, chmod, copyFile } from 'node:fs/promises'
import { join } from 'node:path'
import { type BoxSpec, cachePath, type RunLimits, type Sandbox, writeCacheEntry } from '../sandbox/index.ts'
import type { Language } from './language.ts'
import { fill, toolchainValues } from './placeholders.ts'
import type { Toolchain } from './toolchain.ts'

/** The limit on output is also that on the result's size. */
const LIMITS: RunLimits = { cpuMs: 60_000, idleMs: 30_000, memoryKb: 1024 * 1024, outputKb: 250 * 1024 }

/** Entries that this process is building, or has failed to build. */
const attempted = new Set<string>()

/**
 * A language's precompiled file, to attach, if this source can use it. The first such source has it built, with no part
 * in that. Without it, compiling is only slower, so nobody else waits and no failure is reported.
 */
export async function precompiledFor(
  runtime: { language: Language; toolchain: Toolchain; sandbox: Sandbox; cacheFolder: string },
  source: string,
  spec: BoxSpec,
): Promise<Record<string, string>> {
  const { language, toolchain, sandbox, cacheFolder } = runtime
  const { precompiled } = language
  // Clang would not look for a header's.
  if (!precompiled || !source.includes(precompiled.usedBy ?? '') || /clang[^/]*$/.test(toolchain.program.identity))
    return {}
  const entry = cachePath(cacheFolder, 'precompiled', [precompiled, toolchain.program.identity])
  const files = { [precompiled.name]: entry }
  if (await exists(entry)) return files
  if (attempted.has(entry)) return {}

  attempted.add(entry)
  try {
    const sources = Object.entries(precompiled.files).map(([name, text]) => [name, Buffer.from(text)])
    await sandbox.withWorkspace(Object.fromEntries(sources), async (workspace) => {
      const command = precompiled.command.map((word) => fill(word, toolchainValues(toolchain)))
      const run = await workspace.withBox(spec, (box) => box.run({ command, limits: LIMITS }))
      if (run.exitCode !== 0 || run.exceeded) throw new Error(`${precompiled.name} did not compile`)
      await writeCacheEntry(entry, async (draft) => {
        await copyFile(join(workspace.path, 'precompiled'), draft, constants.COPYFILE_FICLONE)
        await chmod(draft, 0o444)
      })
    })
    attempted.delete(entry)
    return files
  } catch {
    if (spec.signal?.aborted) attempted.delete(entry)
    return {}
  }
}

function exists(path: string): Promise<boolean> {
  return access(path).then(
    () => true,
    () => false,
  )
}
