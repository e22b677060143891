import { createWriteStream } from 'node:fs'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { FastifyRequest } from 'fastify'
import { z } from 'zod'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import { requireSender } from '../../../platform/http/forms.ts'
import { confirmAccess } from '../../../platform/http/guarding.ts'
import { withPrivateFolder } from '../../../platform/temp-folders.ts'

/** Room for the form around each file. */
const ENVELOPE_BYTES = 64 * 1024

export interface FormFile {
  /** As the sender named it. */
  name: string
  path: string
  sizeBytes: number
}

export type FormFiles = [FormFile, ...FormFile[]]

export interface FormLimits {
  files: number
  /** Of all files together. */
  bytes: number
}

/** For a route's schema. It only documents the form, which is checked as it streams in. */
export const FILE_FORM = { consumes: ['multipart/form-data'], body: z.object({ file: z.file() }) }

/**
 * Streams every `file` of a multipart form into a folder, which lasts as long as `use` does. `checkOwn` repeats the
 * route's own check of the sender, if the form was slow to arrive.
 */
export function withFormFiles<Result>(
  request: FastifyRequest,
  limits: FormLimits,
  use: (files: FormFiles, folder: string) => Promise<Result>,
  checkOwn?: () => Promise<unknown>,
): Promise<Result> {
  if (!request.isMultipart()) throw missingFile()
  if (Number(request.headers['content-length']) > limits.bytes + limits.files * ENVELOPE_BYTES) throw tooLarge(limits)
  return withPrivateFolder(async (folder) => {
    const [first, ...rest] = await saveFiles(request, limits, folder)
    if (!first) throw missingFile()
    await confirmAccess(request, checkOwn)
    return use([first, ...rest], folder)
  })
}

async function saveFiles(request: FastifyRequest, limits: FormLimits, folder: string): Promise<FormFile[]> {
  const saved: FormFile[] = []
  let totalBytes = 0
  requireSender(request)
  try {
    for await (const part of request.files({ limits: { fileSize: limits.bytes, files: limits.files } })) {
      if (part.fieldname !== 'file') throw missingFile()
      part.file.once('limit', () => part.file.destroy(tooLarge(limits)))
      const path = join(folder, `upload-${saved.length}`)
      const output = createWriteStream(path)
      await pipeline(part.file, output)
      totalBytes += output.bytesWritten
      if (totalBytes > limits.bytes) throw tooLarge(limits)
      saved.push({ name: part.filename, path, sizeBytes: output.bytesWritten })
    }
  } catch (error) {
    // A failed system call is the server's fault. All else that goes wrong here lies in the request.
    if (error instanceof Refusal || (error as NodeJS.ErrnoException).syscall) throw error
    const wanted = limits.files === 1 ? 'one whole file' : `at most ${limits.files} whole files`
    throw new Refusal('bad_request', `The form must hold ${wanted}: ${(error as Error).message}`)
  }
  return saved
}

function missingFile(): Refusal {
  return invalidFields({ field: 'file', code: 'required', message: 'Send the field `file` of a multipart form' })
}

function tooLarge({ bytes }: FormLimits): Refusal {
  return new Refusal('too_large', `An upload may have at most ${bytes / 1024 ** 2} MiB`)
}
