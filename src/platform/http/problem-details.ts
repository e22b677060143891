import type { FastifyReply, FastifyRequest } from 'fastify'
import type { ProblemDetails } from '../../contracts/common.ts'
import { ERRORS, type ErrorCode, Refusal } from '../../contracts/errors.ts'
import { isDiskFull } from '../disk-full.ts'
import { OUTAGE_RETRY_MS, Outage, UnknownOutcome } from '../outage.ts'
import { Overload } from '../overload.ts'
import { setRetryAfter } from './retry-after.ts'

export const PROBLEM_TYPE = 'application/problem+json'

const DISK_FULL_RETRY_MS = 30_000

const CODE_OF_STATUS: Record<number, ErrorCode> = {
  404: 'not_found',
  413: 'too_large',
  414: 'not_found',
  415: 'unsupported_media_type',
}

/** Answers any error as RFC 9457 problem details. Only the log learns what an unexpected one was. */
export function sendProblem(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const refusal = toRefusal(error, request)
  const { status, title } = ERRORS[refusal.code]
  if (status >= 500) logFailure(error, request)
  const { errors, retryAfterMs } = refusal.options
  setRetryAfter(reply, retryAfterMs)
  // Fastify would close the connection. With the body still arriving that resets it, and the client loses this answer.
  if (status === 413) reply.removeHeader('connection')
  if (status === 401) reply.header('www-authenticate', 'Bearer')
  const body: ProblemDetails = {
    type: `urn:tokiba:error:${refusal.code}`,
    title,
    status,
    code: refusal.code,
    detail: refusal.message,
    request_id: request.id,
    errors,
  }
  void reply.code(status).header('cache-control', 'no-store').type(PROBLEM_TYPE).send(JSON.stringify(body))
}

/** An outage fails every request, so it gets no stack. Overload is only counted: a line for each would add to it. */
export function logFailure(error: unknown, { log }: FastifyRequest): void {
  if (error instanceof Overload) return
  log.error(error instanceof Outage ? { cause: error.message } : { err: error }, 'request failed')
}

export function toRefusal(error: unknown, request: FastifyRequest): Refusal {
  if (error instanceof Refusal) return error
  if (error instanceof UnknownOutcome) {
    const detail = 'The database did not confirm this change. Check whether it was made before you send it again'
    return new Refusal('unavailable', detail, { retryAfterMs: OUTAGE_RETRY_MS })
  }
  if (isDiskFull(error)) return new Refusal('storage_full', undefined, { retryAfterMs: DISK_FULL_RETRY_MS })
  if (error instanceof Overload) {
    // Spread out, so that those who were refused together do not return together.
    const retryAfterMs = OUTAGE_RETRY_MS * Math.random()
    return new Refusal('unavailable', 'The server is too busy. Try again shortly', { retryAfterMs })
  }
  if (error instanceof Outage) return new Refusal('unavailable', undefined, { retryAfterMs: OUTAGE_RETRY_MS })
  const { statusCode = 500, message, code } = (error ?? {}) as { statusCode?: number; message?: string; code?: string }
  if (code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    return new Refusal('too_large', `The body may have at most ${request.routeOptions.bodyLimit} bytes`)
  }
  if (statusCode < 400 || statusCode >= 500) return new Refusal('internal_error')
  return new Refusal(CODE_OF_STATUS[statusCode] ?? 'bad_request', message)
}
