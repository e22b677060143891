import { z } from 'zod'
import { invalid, shorten, unsupported } from '../refusals.ts'
import { checkMemoryLimit, checkTimeLimit } from '../run-limits.ts'
import { parseYaml, readSettingsText } from '../settings-file.ts'
import type { PackageFolder } from '../tree.ts'

const text = z.string().nullish()
const count = z
  .string()
  .regex(/^\d{1,9}(\.\d+)?$/, 'expected a number')
  .transform(Number)
const names = z.array(z.string()).nullish()
const limited = { time: text, memory: text, score: count.nullish() }
const Source = z.union([
  z.string().transform((file) => ({ file, lang: null })),
  z.object({ file: z.string(), lang: text }),
])
const Case = z.object({ ...limited, input: text, output: text })
const Subtask = z.object({
  ...limited,
  id: count.nullish(),
  type: z.enum(['min', 'max', 'sum']).nullish(),
  if: z.array(count).nullish(),
  cases: z.array(Case).nullish(),
})
const Config = z.looseObject({
  ...limited,
  type: text,
  filename: z
    .string()
    .regex(/^(\w[\w.-]{0,60})?$/, 'expected a plain name')
    .nullish(),
  checker_type: text,
  checker: Source.nullish(),
  interactor: Source.nullish(),
  judge_extra_files: names,
  user_extra_files: names,
  langs: names,
  multi_pass: count.nullish(),
  redirect: text,
  cases: z.array(Case).nullish(),
  subtasks: z.array(Subtask).nullish(),
})

export type Source = z.output<typeof Source>
export type Case = z.output<typeof Case>
export type Subtask = z.output<typeof Subtask>
export type Config = z.output<typeof Config> & { path: string }

/** It lists every test, so it is longer than other settings. */
const CONFIG_BYTES = 128 * 1024
const CONFIG_TOKENS = 50_000

export async function readConfig(data: PackageFolder, notes: string[]): Promise<Config> {
  const file = data.files.get('config.yaml') ?? data.files.get('config.yml')
  const ini = data.files.get('config.ini')
  if (!file && ini) throw unsupported(ini.path, "Vijos's config.ini files")
  const path = file?.path ?? 'config.yaml'
  const config = parseYaml(path, file ? await readSettingsText(file, CONFIG_BYTES) : '', Config, CONFIG_TOKENS)

  const type = config.type || 'default'
  if (type !== 'default' && type !== 'interactive') throw unsupported(path, `problems of the type ${shorten(type)}`)
  if (config.user_extra_files?.length) throw unsupported(path, 'files included with submissions (user_extra_files)')
  if (config.langs?.length) throw unsupported(path, 'limits on languages (langs)')
  if ((config.multi_pass ?? 1) > 1) throw unsupported(path, 'multi-pass problems')
  if (config.redirect) throw unsupported(path, "problems that use another problem's tests (redirect)")
  const ignored = Object.keys(config).filter((key) => !Object.hasOwn(Config.shape, key))
  if (ignored.some((key) => data.files.has(key)))
    throw unsupported(path, "settings by a test's file name, as Luogu has them,")
  if (ignored.length > 0) notes.push(`Ignored in ${shorten(path)}: ${shorten(ignored.join(', '))}.`)
  return { ...config, path }
}

/** A whole number with no unit is milliseconds. Hydro reads `1.5` as either unit, depending on its quotes. */
export function timeLimitOf(path: string, written: string): number {
  const [, number, unit] = /^(\d+(?:\.\d*)?) ?(ms?|s|)$/i.exec(written.trim()) ?? []
  if (!number || (!unit && number.includes('.')))
    throw invalid(path, `time: expected a value such as 1s or 500ms, not "${shorten(written, 40)}"`)
  return checkTimeLimit(path, Number(number) * (unit?.toLowerCase() === 's' ? 1000 : 1))
}

/** A number with no unit is MiB. */
export function memoryLimitOf(path: string, written: string): number {
  const [, number, unit = 'm'] = /^(\d+(?:\.\d*)?) ?(?:([kmg])i?b?)?$/i.exec(written.trim()) ?? []
  if (!number) throw invalid(path, `memory: expected a value such as 256m, not "${shorten(written, 40)}"`)
  return checkMemoryLimit(path, Number(number) * 1024 ** 'kmg'.indexOf(unit.toLowerCase()))
}
