import {
  type JSValuePointer,
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
  StaticLifetime,
} from 'quickjs-emscripten-core'
import { type AddedExports, asRejectionTracker, wasm } from './engine-binary.ts'

const MIB = 1024 * 1024
const PAGE_BYTES = 64 * 1024
/** The engine addresses 2 GiB. */
const MAX_MEMORY_BYTES = 2048 * MIB - PAGE_BYTES
const MAX_STACK_BYTES = 512 * MIB
/** Its data, the stack that it came with, and the Node that it imitates. */
const ENGINE_BYTES = 16 * MIB
/** Enough of the start of a JSRuntime to hold its callbacks. */
const RUNTIME_WORDS = 64

export interface Engine {
  context: QuickJSContext
  /** Whether it has asked for more memory than it may have. */
  wasRefused(): boolean
  /** `track` hears of each promise that is rejected with no handler, and again if it then gets one. */
  trackRejections(track: (promise: QuickJSHandle, reason: QuickJSHandle, isHandled: boolean) => void): void
}

/** QuickJS's own limit misses much of what it allocates, so the memory itself is capped. Pages cost nothing until used. */
export async function startEngine(compiled: object, memoryKb: number): Promise<Engine> {
  const stackBytes = Math.min(memoryKb * 1024, MAX_STACK_BYTES)
  const pages = Math.ceil(Math.min(ENGINE_BYTES + stackBytes + memoryKb * 1024, MAX_MEMORY_BYTES) / PAGE_BYTES)
  const memory = new wasm.Memory({ initial: pages, maximum: pages })
  let wasRefused = false
  memory.grow = () => {
    wasRefused = true
    throw new RangeError('out of memory')
  }

  let added!: AddedExports
  let malloc!: (bytes: number) => number
  const emscriptenModule = {
    instantiateWasm(imports: object, receive: (instance: object) => void) {
      const instance = new wasm.Instance<AddedExports>(compiled, imports)
      added = instance.exports
      receive(instance)
    },
    postRun: [(module: { _malloc: typeof malloc }) => (malloc = module._malloc)],
  }
  const variant = (await import('@jitl/quickjs-wasmfile-release-sync')).default as unknown as QuickJSSyncVariant
  const quickJs = await newQuickJSWASMModuleFromVariant(
    newVariant(variant, { wasmMemory: memory, emscriptenModule: emscriptenModule as never }),
  )

  // The stack that it was built with holds only some thousands of calls.
  added.stack_pointer.value = (malloc(stackBytes) + stackBytes) & ~15
  const runtime = quickJs.newRuntime()
  runtime.setMaxStackSize(stackBytes - MIB)

  return {
    context: runtime.newContext(),
    wasRefused: () => wasRefused,
    // The build leaves out JS_SetHostPromiseRejectionTracker, without which a crash in an async function would pass for
    // a clean end. The tracker lies two words after the interrupt handler, whose place and unused entry show when it is set.
    trackRejections(track) {
      const fields = new Uint32Array(
        memory.buffer,
        (runtime as unknown as { rt: QuickJSHandle }).rt.value,
        RUNTIME_WORDS,
      )
      const before = fields.slice()
      runtime.setInterruptHandler(() => false)
      const handlerAt = fields.findIndex((word, index) => word !== before[index])
      const entry = fields[handlerAt]
      runtime.removeInterruptHandler()
      if (!entry || fields[handlerAt + 2] !== 0) throw new Error('this build of QuickJS has an unknown layout')

      const values = new BigInt64Array(memory.buffer, malloc(16), 2)
      const handleAt = (index: number): QuickJSHandle =>
        new StaticLifetime((values.byteOffset + 8 * index) as JSValuePointer, runtime)
      const tracker = asRejectionTracker((_, promise, reason, isHandled) => {
        values.set([promise, reason])
        track(handleAt(0), handleAt(1), isHandled !== 0)
      })
      added.functions.set(entry, tracker)
      fields[handlerAt + 2] = entry
    },
  }
}
