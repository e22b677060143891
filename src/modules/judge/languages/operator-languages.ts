import { readFileSync, statSync } from 'node:fs'
import { parse } from 'yaml'
import { z } from 'zod'
import type { Settings } from '../../../platform/config/settings.ts'
import { StartupError } from '../../../platform/startup-error.ts'
import { messageOf } from '../sandbox/index.ts'
import { LANGUAGES } from './catalogue.ts'
import type { Language } from './language.ts'
import { placeholdersIn } from './placeholders.ts'

const MAX_FILE_BYTES = 256 * 1024
const OF_TOOLCHAIN = ['program', 'home', 'runner', 'runnerHome']
const OF_RUN = [...OF_TOOLCHAIN, 'source', 'memoryMb', 'heapMb', 'stackKb']

const Text = z
  .string()
  .min(1)
  .regex(/^[^\0]*$/, 'must hold no NUL')
const FileName = z.string().regex(/^\w[\w.+-]{0,99}$/, 'must be a plain name, with no folder')
const wordWith = (known: string[]): z.ZodString =>
  Text.refine(
    (word) => placeholdersIn(word).every((name) => known.includes(name)),
    `may hold only these in braces: ${known.join(', ')}`,
  )
const commandWith = (known: string[]): z.ZodType<string[]> =>
  z
    .array(wordWith(known))
    .min(1)
    .refine(([first = '/']) => /^(\{|\.?\/)/.test(first), 'must begin with {program}, {runner} or a path')

const Entry = z
  .strictObject({
    id: z.string().regex(/^[a-z][a-z0-9_-]{0,31}$/, 'must be up to 32 lower-case letters, digits, - or _'),
    name: Text.max(50),
    extensions: z.array(z.string().regex(/^\.[\w+-]+$/, 'must begin with a dot, as in .rb')).default([]),
    programs: z.array(FileName).min(1),
    runner: FileName.optional(),
    version: commandWith(OF_TOOLCHAIN).optional(),
    readable: z.array(wordWith(OF_TOOLCHAIN).regex(/^[/{]/, 'must be an absolute path')).default([]),
    environment: z.record(z.string().regex(/^\w+$/), wordWith(OF_RUN)).default({}),
    source_name: FileName,
    compile: commandWith(OF_RUN).optional(),
    executable: FileName.optional(),
    run: commandWith(OF_RUN),
    extra_time_ms: z.int().min(0).max(60_000).default(0),
    extra_memory_mb: z.int().min(0).max(4096).default(0),
    out_of_memory: z.array(Text).default([]),
    socket_pairs: z.boolean().default(false),
    self_test: Text,
  })
  .refine(
    ({ runner, version, readable, environment, compile, run }) =>
      runner || !JSON.stringify([version, readable, environment, compile, run]).includes('{runner'),
    'runner is missing, though it is used in braces',
  )
  .transform(
    ({ source_name, extra_time_ms, extra_memory_mb, out_of_memory, socket_pairs, self_test, ...same }): Language => ({
      ...same,
      sourceName: source_name,
      allowance: { timeMs: extra_time_ms, memoryKb: extra_memory_mb * 1024 },
      outOfMemory: out_of_memory,
      pairsSockets: socket_pairs,
      selfTest: self_test,
      isSlowToTest: true,
      installHint: `its package with ${same.programs[0]}`,
    }),
  )

export interface Catalogue {
  known: readonly Language[]
  /** Those that submissions may use. A checker may be in any known language. */
  offered: readonly Language[]
}

/** The built-in languages with the operator's. An entry with a built-in language's id takes its place. */
export function loadCatalogue({
  languages,
  languageDefinitions,
}: Pick<Settings, 'languages' | 'languageDefinitions'>): Catalogue {
  const added = languageDefinitions ? readDefinitions(languageDefinitions) : []
  const known = [...new Map([...LANGUAGES, ...added].map((language) => [language.id, language])).values()]
  const ids = known.map(({ id }) => id)
  if (languages?.some((id) => !ids.includes(id))) {
    throw new StartupError(`TOKIBA_LANGUAGES must list some of ${ids.join(', ')}`)
  }
  return { known, offered: known.filter(({ id }) => languages?.includes(id) ?? true) }
}

function readDefinitions(path: string): Language[] {
  try {
    const status = statSync(path)
    if (!status.isFile() || status.size > MAX_FILE_BYTES) {
      throw new Error(`it must be a file of at most ${MAX_FILE_BYTES / 1024} KiB`)
    }
    const entries: unknown = parse(readFileSync(path, 'utf8')) ?? []
    if (!Array.isArray(entries)) throw new Error('it must hold a list of languages')
    const languages = entries.map(readEntry)
    const repeated = languages.find(({ id }, index) => languages.findIndex((other) => other.id === id) < index)
    if (repeated) throw new Error(`it defines ${repeated.id} twice`)
    return languages
  } catch (error) {
    const [cause] = messageOf(error).split(':\n')
    throw new StartupError(`TOKIBA_LANGUAGE_DEFINITIONS names ${path}, which cannot be used: ${cause}`)
  }
}

function readEntry(entry: unknown, index: number): Language {
  const parsed = Entry.safeParse(entry, { error: ({ input }) => (input === undefined ? 'is missing' : undefined) })
  if (parsed.success) return parsed.data
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.')} ${message}`.trim())
  throw new Error(`in language ${index + 1}, ${faults.join('; ')}`)
}
