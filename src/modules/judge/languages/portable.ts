import { messageOf } from '../sandbox/index.ts'
import { available, type Discovery, type DiscoveryHost, selfTest, unavailable } from './discovery.ts'
import { javascript } from './javascript.ts'
import type { Language } from './language.ts'
import type { Runtime } from './runtime.ts'
import { typescript } from './typescript.ts'

const QUICKJS = { path: 'quickjs', foundAt: 'quickjs', identity: 'quickjs' }

/** The language as the portable back end has it. `whyPortable` says how to get the native sandbox. */
export async function discoverPortable(usual: Language, host: DiscoveryHost, whyPortable: string): Promise<Discovery> {
  const { id, sourceName } = usual
  if (id !== javascript.id && id !== typescript.id) {
    return unavailable(usual, `It needs the native sandbox. ${whyPortable}`, { code: 'needs_native_sandbox' })
  }
  const runtime: Runtime = {
    language: {
      ...usual,
      attached: {},
      compile: ['check', sourceName],
      run: ['run', sourceName],
      // An interpreter needs this for the input alone, where a limit was set for compiled programs.
      allowance: { timeMs: 2000, memoryKb: 32 * 1024 },
      outOfMemory: ['InternalError: out of memory', 'stack overflow', 'RangeError: invalid array buffer length'],
    },
    toolchain: { program: QUICKJS, home: '', version: 'QuickJS', readable: [] },
    sandbox: host.sandbox,
    cacheFolder: host.cacheFolder,
  }
  try {
    await selfTest(runtime, host.signal)
    return available(runtime)
  } catch (error) {
    host.signal?.throwIfAborted()
    const cause = messageOf(error)
    return unavailable(usual, `QuickJS failed its self-test: ${cause}`, { code: 'toolchain_broken', cause })
  }
}
