import { createHash } from 'node:crypto'
import { lstat, readdir, readFile, stat } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { type Language, type Program, type Runtime, withCompiled } from '../languages/index.ts'
import { SandboxError } from '../sandbox/index.ts'
import type { Files, JuryCache } from './jury-cache.ts'
import { ProblemFault } from './problem-fault.ts'
import type { JuryProgram } from './task.ts'

const MIB = 1024 * 1024
const MAX_SOURCE_BYTES = 32 * MIB
const MAX_BUILT_BYTES = 96 * MIB
const PYTHON_MAIN = '__main__.py'

export type JuryRole = 'checker' | 'interactor'

export interface JuryHost {
  /** Undefined for a language that does not work here. */
  runtimeOf(languageId: string): Promise<Runtime | undefined>
  cache: JuryCache
}

/** Lends the compiled program, in a workspace of its own that no submission can read. */
export async function withJuryProgram<T>(
  host: JuryHost,
  role: JuryRole,
  jury: JuryProgram,
  signal: AbortSignal | undefined,
  use: (program: Program) => Promise<T>,
): Promise<T> {
  const found = await host.runtimeOf(jury.language)
  if (!found) throw new ProblemFault(`The ${role} is written in ${jury.language}, which does not work on this judge.`)
  const runtime = { ...found, language: adaptLanguage(found.language, jury) }
  const files = await readSources(role, jury)
  const source = files[jury.main]
  if (!source) throw new ProblemFault(`The ${role} has no file ${jury.main}.`)
  // What is compiled is the same, whatever the file was called. A compiler may refuse to see it twice.
  delete files[jury.main]

  const digests = Object.entries({ ...files, [jury.main]: source }).map(([name, bytes]) => [name, digestOf(bytes)])
  const inputs = [digests, jury.main, runtime.language, runtime.toolchain, process.arch]
  const built = await host.cache(inputs, () =>
    withCompiled(
      runtime,
      source,
      signal,
      async ({ output, program }) => {
        if (!program) throw new ProblemFault(`The ${role} does not compile.\n${output}`)
        const { executable } = runtime.language
        return readBuilt(
          role,
          program.path,
          executable ? [executable] : await readdir(program.path, { recursive: true }),
        )
      },
      { files },
    ),
  )
  return withCompiled(
    runtime,
    source,
    signal,
    ({ program }) => (program ? use(program) : Promise.reject(new SandboxError(`the built ${role} is missing`))),
    { files: { ...files, ...built }, isBuilt: true },
  )
}

/** A language's commands are those for a single file of a fixed name. */
function adaptLanguage(language: Language, { files, main }: JuryProgram): Language {
  const { id, sourceName, extensions, compile = [], run } = language
  if (id === 'c' || id === 'cpp') {
    const others = files.map(({ name }) => name).filter((name) => name !== main && extensions.includes(extname(name)))
    // The compiler goes by the extension.
    const start = extensions.includes(extname(main)) ? main : sourceName
    const sources = ['-I.', ...[start, ...others].map((name) => `./${name}`)]
    return {
      ...language,
      sourceName: start,
      compile: compile.flatMap((word) => (word === sourceName ? sources : word)),
    }
  }
  if (id !== 'python') return language
  // It may import the modules beside it, a main.py among them, which isolated mode would prevent.
  const adapt = (word: string): string | string[] =>
    word === '-I' ? ['-E', '-s'] : word.replaceAll(sourceName, PYTHON_MAIN)
  return { ...language, sourceName: PYTHON_MAIN, compile: compile.flatMap(adapt), run: run.flatMap(adapt) }
}

async function readSources(role: JuryRole, jury: JuryProgram): Promise<Files> {
  const files: Files = Object.create(null)
  let totalBytes = 0
  for (const { name, file } of jury.files) {
    totalBytes += (await stat(file)).size
    if (totalBytes > MAX_SOURCE_BYTES)
      throw new ProblemFault(`The ${role} is larger than ${MAX_SOURCE_BYTES / MIB} MiB.`)
    files[name] = await readFile(file)
  }
  return files
}

/** Plain files only: a link would be followed outside the sandbox. */
async function readBuilt(role: JuryRole, folder: string, names: string[]): Promise<Files> {
  const files: Files = {}
  let totalBytes = 0
  for (const name of names) {
    const status = await lstat(join(folder, name))
    if (!status.isFile()) continue
    totalBytes += status.size
    if (totalBytes > MAX_BUILT_BYTES) {
      throw new ProblemFault(`The compiled ${role} is larger than ${MAX_BUILT_BYTES / MIB} MiB.`)
    }
    files[name] = await readFile(join(folder, name))
  }
  return files
}

function digestOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex')
}
