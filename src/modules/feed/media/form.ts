import { createWriteStream } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { FastifyRequest } from 'fastify'
import { z } from 'zod'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import { Alt, MAX_ALT_LENGTH, MAX_IMAGE_BYTES } from '../../../contracts/feed/media.ts'
import type { Api } from '../../../platform/http/api.ts'
import { acceptForms, requireSender } from '../../../platform/http/forms.ts'
import { confirmAccess } from '../../../platform/http/guarding.ts'
import { compileValidator } from '../../../platform/http/validation.ts'
import { withPrivateFolder } from '../../../platform/temp-folders.ts'
import { requireUser } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'

const ENVELOPE_BYTES = 64 * 1024
const LIMITS = { files: 1, fields: 5, fileSize: MAX_IMAGE_BYTES, fieldSize: 4 * MAX_ALT_LENGTH }
const Fields = z.object({ alt: Alt.default('') })
const checkFields = compileValidator({ schema: Fields, method: 'POST', url: '' })

/** For a route's schema. It only documents the form, which `readImageForm` checks. */
export const IMAGE_FORM = { consumes: ['multipart/form-data'], body: Fields.extend({ file: z.file() }) }

/** Give it a scope of its own, so that no other route takes a form. */
export function acceptImageForms(scope: Api): Promise<void> {
  return acceptForms(scope, LIMITS)
}

const missingFile = (): Refusal =>
  invalidFields({ field: 'file', code: 'required', message: 'Send the field `file` of a multipart form' })
const tooLarge = (): Refusal => new Refusal('too_large', `An image may have at most ${MAX_IMAGE_BYTES / 1024 ** 2} MiB`)

/** Gives the form's `alt`, unchecked. */
async function receiveForm(request: FastifyRequest, path: string): Promise<unknown> {
  let hasFile = false
  let alt: unknown
  requireSender(request)
  try {
    for await (const part of request.parts()) {
      if (part.type === 'field') alt = part.fieldname === 'alt' ? part.value : alt
      else if (part.fieldname !== 'file') throw missingFile()
      else {
        part.file.once('limit', () => part.file.destroy(tooLarge()))
        await pipeline(part.file, createWriteStream(path))
        if (part.file.truncated) throw tooLarge()
        hasFile = true
      }
    }
  } catch (error) {
    // A failed system call is the server's fault. All else that goes wrong here lies in the request.
    if (error instanceof Refusal || (error as NodeJS.ErrnoException).syscall) throw error
    throw new Refusal('bad_request', `The form must hold one whole file: ${(error as Error).message}`)
  }
  if (!hasFile) throw missingFile()
  return alt
}

/** Also spends one upload of the caller's allowance. */
export async function readImageForm(
  feed: FeedContext,
  request: FastifyRequest,
): Promise<{ bytes: Buffer; alt: string }> {
  if (!request.isMultipart()) throw missingFile()
  if (Number(request.headers['content-length']) > MAX_IMAGE_BYTES + ENVELOPE_BYTES) throw tooLarge()
  await feed.uploadLimit.consume(requireUser(request).id)
  // Through a file, so that uploads which are slow or never end hold no memory.
  return withPrivateFolder(async (folder) => {
    const path = join(folder, 'upload')
    const fields = { alt: await receiveForm(request, path) }
    await confirmAccess(request)
    const { error, value } = checkFields(fields) as { error?: Error; value: z.infer<typeof Fields> }
    if (error) throw error
    return { bytes: await readFile(path), alt: value.alt }
  })
}
