import { readFileSync } from 'node:fs'
import { SourceMap } from 'node:module'
import { join } from 'node:path'
import type { QuickJSContext, QuickJSHandle, VmCallResult } from 'quickjs-emscripten-core'
import type { Engine } from './engine.ts'
import type { HostCalls } from './guest/host.ts'
import { type Control, openHostCalls } from './host-calls.ts'
import { CHECKED_NAME, type CheckedProgram, type Job } from './messages.ts'

/** Runs the checked program as Node would: itself, then its promises, input and timers until none is left. */
export function runProgram(engine: Engine, job: Job, control: Control & { onStarted(): void }): never {
  const { context } = engine
  const { runtime } = context
  const program: CheckedProgram = JSON.parse(readFileSync(join(job.folder, CHECKED_NAME), 'utf8'))
  const outOfMemory = (): never => control.end({ exceeded: 'memory', exitCode: 1 })
  const calls = openHostCalls(job, {
    ...control,
    end: (ending) => (ending.exitCode !== 0 && engine.wasRefused() ? outOfMemory() : control.end(ending)),
    locate: (trace) => inSourceLines(trace, program, job.sourceName),
  })
  const guest = loadGuest(context, calls)

  function attempt(name: string, args: QuickJSHandle[]): VmCallResult<QuickJSHandle> {
    return context.getProp(guest, name).consume((found) => context.callFunction(found, guest, args))
  }

  function call(name: string, ...args: QuickJSHandle[]): unknown {
    const result = attempt(name, args)
    if (!result.error) return result.value.consume(context.dump)
    // Reporting a crash fails only when nothing is left to do it with.
    return name === 'crash' ? outOfMemory() : call('crash', result.error)
  }

  engine.trackRejections((promise, reason, isHandled) => call(isHandled ? 'forgive' : 'noteRejection', promise, reason))
  runtime.setModuleLoader(
    (name) => {
      const result = attempt('moduleSource', [context.newString(name)])
      return result.error ? { error: result.error } : context.getString(result.value)
    },
    // The guest's own modules are already loaded under such names.
    (_, name) => name.replace('node:internal', 'internal'),
  )
  control.onStarted()
  try {
    const { error } = context.evalCode(program.code, 'main.js', { type: program.isModule ? 'module' : 'global' })
    if (error) call('crash', error)
    for (;;) {
      while (call('runTicks') || runtime.hasPendingJob()) {
        const jobs = runtime.executePendingJobs()
        if (jobs.error) call('crash', jobs.error)
      }
      call('turn')
    }
  } catch (error) {
    if (error instanceof RangeError || engine.wasRefused()) outOfMemory()
    // A trap in the engine is the program's doing, as a crash of Node would be.
    if (!(error instanceof Error) || error.name !== 'RuntimeError') throw error
    calls.write(2, `The JavaScript engine crashed: ${error.message}\n`)
    return control.end({ exceeded: null, exitCode: 134 })
  }
}

/** The files of guest/ are read only here. Afterwards an import reaches no file. */
function loadGuest(context: QuickJSContext, calls: HostCalls): QuickJSHandle {
  // Text travels as JSON, since the engine's own conversion ends at a NUL.
  function fromGuest(value: QuickJSHandle): unknown {
    if (context.typeof(value) === 'string') return JSON.parse(context.getString(value))
    return context.getArrayBuffer(value).consume((bytes) => bytes.value.slice().buffer)
  }
  const bridge = context.newFunction('host', (name, ...args) => {
    const callName = context.getString(name)
    if (!Object.hasOwn(calls, callName)) throw new TypeError(`no call ${callName}`)
    const result = Reflect.apply(calls[callName as keyof HostCalls], calls, args.map(fromGuest))
    return result instanceof ArrayBuffer
      ? context.newArrayBuffer(result)
      : context.newString(JSON.stringify(result ?? null))
  })
  context.setProp(context.global, 'host', bridge)
  context.runtime.setModuleLoader(
    (name) => readFileSync(new URL(`./guest/${name.replace('node:internal/', '')}`, import.meta.url), 'utf8'),
    (_, name) => `node:internal/${name.replace('./', '')}`,
  )
  return context.unwrapResult(context.evalCode("export * from './main.js'", 'node:internal', { type: 'module' }))
}

function inSourceLines(trace: string, { sourceMap }: CheckedProgram, sourceName: string): string {
  const map = sourceMap && new SourceMap(JSON.parse(sourceMap))
  if (!map) return trace
  return trace.replace(/main\.js:(\d+):(\d+)/g, (place, line, column) => {
    const entry = map.findEntry(line - 1, column - 1)
    return 'originalLine' in entry ? `${sourceName}:${entry.originalLine + 1}:${entry.originalColumn + 1}` : place
  })
}
