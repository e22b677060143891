import { createWriteStream } from 'node:fs'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import multipart from '@fastify/multipart'
import type { FastifyRequest } from 'fastify'
import { z } from 'zod'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import { ImportResult, MAX_UPLOAD_BYTES } from '../../../contracts/judge/problems.ts'
import { HOUR_MS } from '../../../platform/clock.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { RateLimitRule } from '../../../platform/limits/rate-limits.ts'
import { withPrivateFolder } from '../../../platform/temp-folders.ts'
import { requireUser } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { importPackage } from './import-package.ts'

export const UPLOAD_RATE: RateLimitRule = {
  name: 'judge-uploads',
  allowed: 120,
  windowMs: HOUR_MS,
  message: 'Too many uploads from this account',
}

/** Room for the form around the file. */
const ENVELOPE_BYTES = 64 * 1024

export async function uploadRoute(api: Api, judge: JudgeContext): Promise<void> {
  // In a scope of its own, so that no other route takes a form.
  await api.register(async (scope: Api) => {
    await scope.register(multipart, { limits: { fileSize: MAX_UPLOAD_BYTES, files: 1, fields: 10, fieldSize: 1024 } })
    scope.post(
      '/problems/import',
      {
        config: { access: 'setter' },
        // The body's schema only documents the form, which is checked as it streams in.
        validatorCompiler: () => () => true,
        schema: {
          summary: 'Upload a problem package',
          description: `A multipart form whose \`file\` has at most ${MAX_UPLOAD_BYTES} bytes: a zip of an ICPC, Polygon, Hydro or FPS package or of plain tests, or a bare FPS XML file. Its problems start hidden. The answer is 200 if all of them were already there.`,
          consumes: ['multipart/form-data'],
          body: z.object({ file: z.file() }),
          response: { 200: ImportResult, 201: ImportResult },
        },
      },
      async (request, reply) => {
        const result = await importUpload(judge, request)
        return reply.code(result.problems.some((problem) => problem.is_new) ? 201 : 200).send(result)
      },
    )
  })
}

async function importUpload(judge: JudgeContext, request: FastifyRequest): Promise<ImportResult> {
  const ownerId = requireUser(request).id
  if (!request.isMultipart()) throw missingFile()
  if (Number(request.headers['content-length']) > MAX_UPLOAD_BYTES + ENVELOPE_BYTES) throw tooLarge()
  await judge.rateLimits.uploads.consume(ownerId)
  return withPrivateFolder(async (folder) => {
    const path = join(folder, 'package')
    const name = await saveFile(request, path)
    return importPackage(judge, path, { ownerId, visibility: 'hidden', name })
  })
}

/** Streams the form's file to `path`, and returns the name that it had. */
async function saveFile(request: FastifyRequest, path: string): Promise<string> {
  let name: string | undefined
  try {
    for await (const part of request.files()) {
      if (part.fieldname !== 'file') throw missingFile()
      part.file.once('limit', () => part.file.destroy(tooLarge()))
      await pipeline(part.file, createWriteStream(path))
      name = part.filename
    }
  } catch (error) {
    // A failed system call is the server's fault. All else that goes wrong here lies in the request.
    if (error instanceof Refusal || (error as NodeJS.ErrnoException).syscall) throw error
    throw new Refusal('bad_request', `The form must hold one whole file: ${(error as Error).message}`)
  }
  if (name === undefined) throw missingFile()
  return name
}

function missingFile(): Refusal {
  return invalidFields({
    field: 'file',
    code: 'required',
    message: 'Send the package as the field `file` of a multipart form',
  })
}

function tooLarge(): Refusal {
  return new Refusal('too_large', `An upload may have at most ${MAX_UPLOAD_BYTES / 1024 ** 2} MiB`)
}
