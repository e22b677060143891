import type { FastifySerializerCompiler } from 'fastify'
import { ResponseSerializationError } from 'fastify-type-provider-zod'
import { z } from 'zod'

/** Checks an answer against its schema, and drops the fields that it does not declare. */
export const compileSerializer: FastifySerializerCompiler<z.ZodType> = ({ schema, method, url }) => {
  // On first use: most routes of most servers are never asked for.
  let compiled: z.ZodType | undefined
  return (data) => {
    compiled ??= z.compile(schema)
    const result = compiled.safeParse(data)
    if (!result.success) throw new ResponseSerializationError(method, url, { cause: result.error })
    return JSON.stringify(result.data)
  }
}
