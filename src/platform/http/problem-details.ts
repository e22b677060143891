import type { FastifyReply, FastifyRequest } from 'fastify'
import type { ProblemDetails } from '../../contracts/common.ts'
import { ERRORS, type ErrorCode, Refusal } from '../../contracts/errors.ts'
import { OUTAGE_RETRY_MS, Outage, UnknownOutcome } from '../outage.ts'

export const PROBLEM_TYPE = 'application/problem+json'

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
  if (status >= 500) request.log.error({ err: error }, 'request failed')
  const { errors, retryAfterMs } = refusal.options
  if (retryAfterMs !== undefined) reply.header('retry-after', Math.max(1, Math.ceil(retryAfterMs / 1000)))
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

export function toRefusal(error: unknown, request: FastifyRequest): Refusal {
  if (error instanceof Refusal) return error
  if (error instanceof UnknownOutcome) {
    const detail = 'The database did not confirm this change. Check whether it was made before you send it again'
    return new Refusal('unavailable', detail, { retryAfterMs: OUTAGE_RETRY_MS })
  }
  if (error instanceof Outage) return new Refusal('unavailable', undefined, { retryAfterMs: OUTAGE_RETRY_MS })
  const { statusCode = 500, message, code } = (error ?? {}) as { statusCode?: number; message?: string; code?: string }
  if (code === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    return new Refusal('too_large', `The body may have at most ${request.routeOptions.bodyLimit} bytes`)
  }
  if (statusCode < 400 || statusCode >= 500) return new Refusal('internal_error')
  return new Refusal(CODE_OF_STATUS[statusCode] ?? 'bad_request', message)
}
