import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { QuickJSContext } from 'quickjs-emscripten-core'
import { CHECKED_NAME, type CheckedProgram, type Job } from './messages.ts'

const MAY_BE_MODULE = /\b(import|export|await)\b/

interface SourceError {
  message?: string
  lineNumber?: number
  startLine?: number
  snippet?: string
}

/** Leaves the program in the folder, or the reason why there is none on standard error. None of it is run. */
export async function checkSource(context: QuickJSContext, { folder, sourceName, streams }: Job): Promise<boolean> {
  const source = readFileSync(join(folder, sourceName), 'utf8').replace(/^#!/, '//')
  let program: CheckedProgram
  try {
    const { code, map } = sourceName.endsWith('.ts') ? await removeTypes(source, sourceName) : { code: source }
    program = { ...parse(context, code), sourceMap: map }
  } catch (thrown) {
    const { message = String(thrown), lineNumber, startLine = lineNumber, snippet = '' } = thrown as SourceError
    writeFileSync(streams[2] ?? '', `${sourceName}${startLine ? `:${startLine}` : ''}: error: ${message}\n${snippet}`)
    return false
  }
  writeFileSync(join(folder, CHECKED_NAME), JSON.stringify(program))
  return true
}

async function removeTypes(source: string, filename: string): Promise<{ code: string; map?: string }> {
  const { transformSync } = await import('@swc/wasm-typescript')
  return transformSync(source, { mode: 'transform', filename, sourceMap: true, transform: { noEmptyExport: true } })
}

/** As in Node, a source is CommonJS if it can be, and is then the body of a function. */
function parse(context: QuickJSContext, source: string): CheckedProgram {
  function errorIn({ code, isModule }: CheckedProgram): SourceError | undefined {
    const { error } = context.evalCode(code, 'main.js', { type: isModule ? 'module' : 'global', compileOnly: true })
    return error && context.dump(error)
  }
  const script = { code: `(function () {${source}\n}).call(module.exports)`, isModule: false }
  const asScript = errorIn(script)
  if (!asScript) return script
  if (!MAY_BE_MODULE.test(source)) throw asScript
  const module = { code: source, isModule: true }
  // Compiling a module also loads what it imports, which is for the run to refuse.
  context.runtime.setModuleLoader(() => '')
  const asModule = errorIn(module)
  if (asModule) throw asModule
  return module
}
