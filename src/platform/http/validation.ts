import type { FastifySchemaCompiler } from 'fastify'
import type { z } from 'zod'
import { type FieldError, invalidFields, Refusal } from '../../contracts/errors.ts'

const MAX_REPORTED_FIELDS = 20
/** A message may quote the input, such as the names of unknown fields. */
const MAX_MESSAGE_LENGTH = 300

/** Checks one part of a request against its schema. A failure is a 422 that names each field. */
export const compileValidator: FastifySchemaCompiler<z.ZodType> =
  ({ schema, httpPart = 'body' }) =>
  (data: unknown) => {
    try {
      return { value: parseInput(schema, data ?? {}, httpPart) }
    } catch (error) {
      if (error instanceof Refusal) return { error }
      throw error
    }
  }

/** The same check for one item of a request. A fault of the whole is laid to the field `name`. */
export function parseInput<Value>(schema: z.ZodType<Value>, data: unknown, name: string): Value {
  const parsed = schema.safeParse(data, { reportInput: true })
  if (!parsed.success) {
    const issues = parsed.error.issues.slice(0, MAX_REPORTED_FIELDS)
    throw invalidFields(...issues.map((issue) => toFieldError(issue, name)))
  }
  const field = findUnstorableText(parsed.data)
  if (field) {
    const message = 'The text holds a NUL or a broken character'
    throw invalidFields({ field: field.join('.'), code: 'invalid_character', message })
  }
  return parsed.data
}

/** A refinement names its own code and limit with `params: { code, limit }`. */
function toFieldError(issue: z.core.$ZodIssue, part: string): FieldError {
  const base = { field: issue.path.join('.') || part, message: issue.message.slice(0, MAX_MESSAGE_LENGTH) }
  switch (issue.code) {
    case 'too_small':
      if (issue.origin !== 'string') return { ...base, code: 'too_small', limit: Number(issue.minimum) }
      if (issue.minimum === 1) return { ...base, code: 'required', message: 'This may not be empty' }
      return {
        ...base,
        code: 'too_short',
        limit: Number(issue.minimum),
        message: `Use at least ${issue.minimum} characters`,
      }
    case 'too_big':
      if (issue.origin !== 'string') return { ...base, code: 'too_big', limit: Number(issue.maximum) }
      return {
        ...base,
        code: 'too_long',
        limit: Number(issue.maximum),
        message: `Use at most ${issue.maximum} characters`,
      }
    case 'custom':
      return { ...base, code: 'invalid', ...issue.params }
    default:
      return issue.input === undefined
        ? { ...base, code: 'required', message: 'This is required' }
        : { ...base, code: 'invalid' }
  }
}

/** Databases refuse or change NUL and half a surrogate pair. Returns the path of the first text that has one. */
function findUnstorableText(value: unknown): string[] | undefined {
  if (typeof value === 'string') return /[\0\p{Surrogate}]/u.test(value) ? [] : undefined
  if (typeof value !== 'object' || value === null) return undefined
  for (const [key, child] of Object.entries(value)) {
    const path = findUnstorableText(child)
    if (path) return [key, ...path]
  }
  return undefined
}
