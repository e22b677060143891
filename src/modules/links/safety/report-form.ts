import type { FastifyReply, FastifyRequest } from 'fastify'
import { Refusal } from '../../../contracts/errors.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { LinkAddress } from '../tables.ts'

/** Answers GET with the form, and POST by taking the report in `request.body`. */
export type ReportForm = (request: FastifyRequest, reply: FastifyReply, link: LinkAddress) => Promise<void>

export function createReportForm(_deps: ModuleDeps): ReportForm {
  return () => Promise.reject(new Refusal('not_found'))
}
