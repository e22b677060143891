import multipart, { type FastifyMultipartOptions } from '@fastify/multipart'
import type { z } from 'zod'
import type { Api } from './api.ts'
import { compileValidator } from './validation.ts'

/**
 * Give it a scope of its own, so that no other route takes a form. There a body's schema only documents the form,
 * which its route checks as it streams in.
 */
export async function acceptForms(
  scope: Api,
  limits: NonNullable<FastifyMultipartOptions['limits']> = { fields: 10, fieldSize: 1024 },
): Promise<void> {
  await scope.register(multipart, { limits })
  scope.setValidatorCompiler<z.ZodType>((part) => (part.httpPart === 'body' ? () => true : compileValidator(part)))
}
