import { createWriteStream } from 'node:fs'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { IdParams, NoContent, PageQuery, pageOf } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import {
  ExportQuery,
  ImportChoices,
  ImportPreview,
  LinkImport,
  ReportEntry,
  ReportQuery,
  UploadQuery,
} from '../../../contracts/links/transfer.ts'
import { HOUR_MS } from '../../../platform/clock.ts'
import type { Api } from '../../../platform/http/api.ts'
import { confirmAccess } from '../../../platform/http/guarding.ts'
import type { DefineRateLimit } from '../../../platform/limits/rate-limits.ts'
import { CSV_TYPE } from '../../../platform/tabular/write-csv.ts'
import { withPrivateFolder } from '../../../platform/temp-folders.ts'
import { hasRole, requireUser } from '../../accounts/index.ts'
import { filterFor } from '../manage/access.ts'
import type { Importer, TransferContext } from './context.ts'
import { exportCsv, exportJson } from './export.ts'
import { discardDraft, listImports, requireDraft, requireImport, startImport, toImport, undoImport } from './imports.ts'
import { survey } from './plan.ts'
import { tryImport } from './preview.ts'
import { pageOfReport, reportAsCsv } from './report.ts'
import type { ImportRow } from './tables.ts'
import { requireSize, stageFile } from './upload.ts'

const config = { access: 'user' } as const
const download = { ...config, viewCookie: true }

function importerOf(request: FastifyRequest): Importer {
  const user = requireUser(request)
  return { user, isOperator: hasRole(user, 'admin') }
}

/** Counts a member's use of something that reads a whole file. */
function hourly(rateLimit: DefineRateLimit, what: string, allowed: number): (importer: Importer) => Promise<void> {
  const limit = rateLimit({ name: `links.import-${what}`, allowed, windowMs: HOUR_MS, message: `Too many ${what}` })
  return async ({ user, isOperator }) => (isOperator ? undefined : limit.consume(user.id))
}

function sendFile(reply: FastifyReply, name: string, parts: AsyncIterable<string>): FastifyReply {
  return reply
    .header('cache-control', 'private, no-store')
    .header('content-disposition', `attachment; filename="${name}"`)
    .type(name.endsWith('.csv') ? CSV_TYPE : 'application/json; charset=utf-8')
    .send(Readable.from(parts, { objectMode: false }))
}

async function* bodyOf(request: FastifyRequest, importer: Importer): AsyncGenerator<Buffer> {
  let sizeBytes = 0
  for await (const chunk of request.raw.iterator({ destroyOnReturn: false })) {
    sizeBytes += chunk.length
    requireSize(importer, sizeBytes)
    yield chunk
  }
}

/** Give it a scope of its own: it takes a body of any type, and leaves the reading to its handler. */
export function uploadRoute(api: Api, transfer: TransferContext, rateLimit: DefineRateLimit): void {
  const countUpload = hourly(rateLimit, 'uploads', 20)
  api.removeAllContentTypeParsers()
  api.addContentTypeParser('*', (_request, _body, done) => done(null))
  api.post(
    '/link-imports',
    {
      config: { ...config, rawUpload: true },
      schema: {
        summary: 'Upload a file of links',
        description: 'The body is the CSV or JSON file itself, not a form. Nothing is imported until it is started.',
        querystring: UploadQuery,
        response: { 201: LinkImport },
      },
    },
    async (request, reply) => {
      const importer = importerOf(request)
      if (request.headers['content-type']?.startsWith('multipart/')) {
        throw new Refusal('unsupported_media_type', 'Send the file itself as the body, not a form')
      }
      requireSize(importer, Number(request.headers['content-length'] ?? 0))
      await countUpload(importer)
      const draft = await withPrivateFolder(async (folder) => {
        const path = join(folder, 'upload')
        await pipeline(bodyOf(request, importer), createWriteStream(path))
        await confirmAccess(request)
        return stageFile(transfer, importer, { path, name: request.query.name })
      })
      return reply.code(201).send(toImport(draft, transfer.links.clock.now()))
    },
  )
}

export function importRoutes(api: Api, transfer: TransferContext, rateLimit: DefineRateLimit): void {
  const countTrial = hourly(rateLimit, 'previews', 200)
  const one = { params: IdParams, response: { 200: LinkImport } }
  const present = (row: ImportRow): LinkImport => toImport(row, transfer.links.clock.now())
  const own = (request: FastifyRequest & { params: { id: string } }): Promise<ImportRow> =>
    requireImport(transfer, requireUser(request), request.params.id)

  api.get(
    '/link-imports',
    {
      config,
      schema: { summary: 'List your imports', querystring: PageQuery, response: { 200: pageOf(LinkImport) } },
    },
    (request) => listImports(transfer, requireUser(request), request.query),
  )

  api.get('/link-imports/:id', { config, schema: { ...one, summary: 'Read an import and its progress' } }, (request) =>
    own(request).then(present),
  )

  api.post(
    '/link-imports/:id/preview',
    {
      config,
      schema: { ...one, summary: 'See what an import would do', body: ImportChoices, response: { 200: ImportPreview } },
    },
    async (request) => {
      const [importer, draft] = [importerOf(request), requireDraft(await own(request))]
      await countTrial(importer)
      return tryImport(transfer, draft, await survey(transfer, importer, draft, request.body))
    },
  )

  api.post(
    '/link-imports/:id/start',
    { config, schema: { ...one, summary: 'Start an import', body: ImportChoices } },
    async (request) => {
      const [importer, draft] = [importerOf(request), requireDraft(await own(request))]
      await countTrial(importer)
      return present(
        await startImport(transfer, importer, draft, await survey(transfer, importer, draft, request.body)),
      )
    },
  )

  api.post(
    '/link-imports/:id/undo',
    { config, schema: { ...one, summary: 'Remove the links of an import, and free their keys' } },
    async (request) => present(await undoImport(transfer, await own(request))),
  )

  api.delete(
    '/link-imports/:id',
    { config, schema: { ...one, summary: 'Discard an import that has not started', response: { 204: NoContent } } },
    async (request, reply) => {
      await discardDraft(transfer, await own(request))
      return reply.code(204).send(null)
    },
  )

  api.get(
    '/link-imports/:id/rows',
    {
      config,
      schema: {
        ...one,
        summary: 'Read what became of each row',
        querystring: ReportQuery,
        response: { 200: pageOf(ReportEntry) },
      },
    },
    async (request) => pageOfReport(transfer, (await own(request)).id, request.query),
  )

  api.get(
    '/link-imports/:id/report.csv',
    { config: download, schema: { summary: 'Download the report of an import', params: IdParams } },
    async (request, reply) => sendFile(reply, 'import-report.csv', reportAsCsv(transfer, (await own(request)).id)),
  )
}

export function exportRoute(api: Api, { links }: TransferContext): void {
  api.get(
    '/link-export',
    { config: download, schema: { summary: 'Download your links as CSV or JSON', querystring: ExportQuery } },
    async (request, reply) => {
      const [user, { format }] = [requireUser(request), request.query]
      const filter = await filterFor(links, user, request.query)
      return sendFile(reply, `links.${format}`, (format === 'csv' ? exportCsv : exportJson)(links, user.id, filter))
    },
  )
}
