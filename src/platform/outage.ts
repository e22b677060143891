import { SECOND_MS } from './clock.ts'

export const OUTAGE_RETRY_MS = 5 * SECOND_MS

/**
 * A server that the work needs cannot be used just now, which is no fault of the work. A request gets 503, and a job
 * waits without spending an attempt. The message may name the server, so only the log and the operator see it.
 */
export class Outage extends Error {}

/**
 * A COMMIT was sent and its answer was lost, so the transaction is either whole or absent. Undo nothing that it needs,
 * and run it again only if that is safe after a success.
 */
export class UnknownOutcome extends Outage {}
