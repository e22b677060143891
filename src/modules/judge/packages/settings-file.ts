import { Lexer, Parser, parse } from 'yaml'
import type { z } from 'zod'
import { PACKAGE_LIMITS } from './limits.ts'
import { invalid, shorten } from './refusals.ts'
import { type PackageFile, readTextFile } from './tree.ts'

const MAX_YAML_DEPTH = 32
const MAX_YAML_TOKENS = 4000

/** Text copied from a web page, or typed with a Japanese keyboard, has spaces that only look like ASCII's. */
export async function readSettingsText(
  file: PackageFile,
  maxBytes: number = PACKAGE_LIMITS.settingsBytes,
): Promise<string> {
  const text = await readTextFile(file, maxBytes)
  return text.replaceAll('\u00a0', ' ').replace(/(?:^|:)[ \u3000]+/gm, (gap) => gap.replaceAll('\u3000', '  '))
}

/** Every scalar but null stays a string, so that a name such as `007` survives. An empty file is an empty map. */
export function parseYaml<Schema extends z.ZodType>(
  path: string,
  text: string,
  schema: Schema,
  maxTokens = MAX_YAML_TOKENS,
): z.output<Schema> {
  checkYamlShape(path, text, maxTokens)
  let value: unknown
  try {
    value = parse(text, { schema: 'failsafe', customTags: ['null'], logLevel: 'error' })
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

/** The library recurses, and V8 aborts the whole process if it compiles a pattern when the stack is nearly full. */
function checkYamlShape(path: string, text: string, maxTokens: number): void {
  const parser = new Parser()
  let tokens = 0
  for (const token of new Lexer().lex(text)) {
    Array.from(parser.next(token))
    if (parser.stack.length > MAX_YAML_DEPTH) throw invalid(path, `it is nested more than ${MAX_YAML_DEPTH} deep`)
    if (++tokens > maxTokens) throw invalid(path, `it has more than ${maxTokens} YAML tokens`)
    if (token === '<<') throw invalid(path, 'merge keys (<<) are not read; write the values out')
  }
}
