import multipart, { type FastifyMultipartOptions } from '@fastify/multipart'
import type { FastifyRequest } from 'fastify'
import type { z } from 'zod'
import { Refusal } from '../../contracts/errors.ts'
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

/** Call it just before reading a form. The parser notices only a later hang-up, and would otherwise wait for ever. */
export function requireSender({ raw }: FastifyRequest): void {
  if (raw.destroyed) throw new Refusal('bad_request', 'The connection closed before the form was read')
}
