import type { FastifyReply } from 'fastify'
import { SECOND_MS } from '../clock.ts'

/** Rounds up to whole seconds, and to one at least, since 0 would ask for a retry at once. */
export function setRetryAfter(reply: FastifyReply, waitMs: number | undefined): void {
  if (waitMs !== undefined) reply.header('retry-after', Math.max(1, Math.ceil(waitMs / SECOND_MS)))
}
