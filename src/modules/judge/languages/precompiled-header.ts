import { constants } from 'node:fs'
import { access, chmod, copyFile } from 'node:fs/promises'
import { join } from 'node:path'
import { cachePath, type RunLimits, type Sandbox, writeCacheEntry } from '../sandbox/index.ts'
import type { Language } from './language.ts'
import { fill, toolchainValues } from './placeholders.ts'
import type { Toolchain } from './toolchain.ts'

/** The limit on output is also that on the header's size. */
const LIMITS: RunLimits = { cpuMs: 60_000, idleMs: 30_000, memoryKb: 1024 * 1024, outputKb: 250 * 1024 }

/** Entries that this process is building, or has failed to build. */
const attempted = new Set<string>()

/**
 * The precompiled header as a file to attach, if the source names it. The first source to do so builds it, from the
 * system's header alone. Without it, compiling is only slower, so nobody else waits and no failure is reported.
 */
export async function precompiledHeaderFor(
  runtime: { language: Language; toolchain: Toolchain; sandbox: Sandbox; cacheFolder: string },
  source: string,
  environment: Record<string, string>,
  signal: AbortSignal | undefined,
): Promise<Record<string, string>> {
  const { language, toolchain, sandbox, cacheFolder } = runtime
  const { precompiled } = language
  // Clang would not look for it.
  if (!precompiled || !source.includes(precompiled.header) || /clang[^/]*$/.test(toolchain.program.identity)) return {}
  const entry = cachePath(cacheFolder, 'header', [precompiled, toolchain.program.identity])
  const files = { [`${precompiled.header}.gch`]: entry }
  if (await exists(entry)) return files
  if (attempted.has(entry)) return {}

  attempted.add(entry)
  try {
    await sandbox.withWorkspace(
      { 'header.h': Buffer.from(`#include <${precompiled.header}>\n`) },
      async (workspace) => {
        const command = precompiled.command.map((word) => fill(word, toolchainValues(toolchain)))
        const spec = { role: 'compiler', readable: toolchain.readable, environment, signal } as const
        const run = await workspace.withBox(spec, (box) => box.run({ command, limits: LIMITS }))
        if (run.exitCode !== 0 || run.exceeded) throw new Error('the header did not compile')
        await writeCacheEntry(entry, async (draft) => {
          await copyFile(join(workspace.path, 'header.gch'), draft, constants.COPYFILE_FICLONE)
          await chmod(draft, 0o444)
        })
      },
    )
    attempted.delete(entry)
    return files
  } catch {
    if (signal?.aborted) attempted.delete(entry)
    return {}
  }
}

function exists(path: string): Promise<boolean> {
  return access(path).then(
    () => true,
    () => false,
  )
}
