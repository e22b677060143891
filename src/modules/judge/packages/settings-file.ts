import { parse } from 'yaml'
import type { z } from 'zod'
import { PACKAGE_LIMITS } from './limits.ts'
import { invalid, shorten } from './refusals.ts'
import { type PackageFile, readTextFile } from './tree.ts'

export function readSettingsText(file: PackageFile): Promise<string> {
  return readTextFile(file, PACKAGE_LIMITS.settingsBytes)
}

/** Every scalar but null stays a string, so that a name such as `007` survives. An empty file is an empty map. */
export function parseYaml<Schema extends z.ZodType>(path: string, text: string, schema: Schema): z.output<Schema> {
  let value: unknown
  try {
    value = parse(text, { schema: 'failsafe', customTags: ['null'], merge: true, logLevel: 'error' })
  } catch (error) {
    const cause = error instanceof Error ? (error.message.split('\n')[0] ?? '') : ''
    throw invalid(path, `this is not valid YAML (${shorten(cause.replace(/:$/, ''))})`)
  }
  if (value !== null && (typeof value !== 'object' || Array.isArray(value))) {
    throw invalid(path, 'expected lines such as "key: value"')
  }
  return checkSettings(path, value ?? {}, schema)
}

export function checkSettings<Schema extends z.ZodType>(
  path: string,
  value: unknown,
  schema: Schema,
): z.output<Schema> {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const [issue] = result.error.issues
  throw invalid(path, shorten([issue?.path.join('.'), issue?.message].filter(Boolean).join(': ')))
}
