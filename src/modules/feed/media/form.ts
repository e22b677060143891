import multipart from '@fastify/multipart'
import type { FastifyRequest } from 'fastify'
import { z } from 'zod'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import { Alt, MAX_ALT_LENGTH, MAX_IMAGE_BYTES } from '../../../contracts/feed/media.ts'
import type { Api } from '../../../platform/http/api.ts'
import { compileValidator } from '../../../platform/http/validation.ts'
import { requireUser } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'

const ENVELOPE_BYTES = 64 * 1024
const LIMITS = { files: 1, fields: 5, fileSize: MAX_IMAGE_BYTES, fieldSize: 4 * MAX_ALT_LENGTH }
const Fields = z.object({ alt: Alt.default('') })
const checkFields = compileValidator({ schema: Fields, method: 'POST', url: '' })

/** For a route's schema. It only documents the form, which `readImageForm` checks. */
export const IMAGE_FORM = { consumes: ['multipart/form-data'], body: Fields.extend({ file: z.file() }) }

/** Give it a scope of its own, so that no other route takes a form. */
export async function acceptImageForms(scope: Api): Promise<void> {
  await scope.register(multipart, { limits: LIMITS })
  scope.setValidatorCompiler<z.ZodType>((part) => (part.httpPart === 'body' ? () => true : compileValidator(part)))
}

const missingFile = (): Refusal =>
  invalidFields({ field: 'file', code: 'required', message: 'Send the field `file` of a multipart form' })
const tooLarge = (): Refusal => new Refusal('too_large', `An image may have at most ${MAX_IMAGE_BYTES / 1024 ** 2} MiB`)

/** Also spends one upload of the caller's allowance. */
export async function readImageForm(
  feed: FeedContext,
  request: FastifyRequest,
): Promise<{ bytes: Buffer; alt: string }> {
  if (!request.isMultipart()) throw missingFile()
  if (Number(request.headers['content-length']) > MAX_IMAGE_BYTES + ENVELOPE_BYTES) throw tooLarge()
  await feed.uploadLimit.consume(requireUser(request).id)
  let bytes: Buffer | undefined
  let alt: unknown
  try {
    for await (const part of request.parts()) {
      if (part.type === 'field') alt = part.fieldname === 'alt' ? part.value : alt
      else if (part.fieldname !== 'file') throw missingFile()
      else {
        part.file.once('limit', () => part.file.destroy(tooLarge()))
        bytes = await part.toBuffer()
      }
    }
  } catch (error) {
    if (error instanceof Refusal) throw error
    if ((error as NodeJS.ErrnoException).code === 'FST_REQ_FILE_TOO_LARGE') throw tooLarge()
    throw new Refusal('bad_request', `The form must hold one whole file: ${(error as Error).message}`)
  }
  if (!bytes) throw missingFile()
  const { error, value } = checkFields({ alt }) as { error?: Error; value: z.infer<typeof Fields> }
  if (error) throw error
  return { bytes, alt: value.alt }
}
