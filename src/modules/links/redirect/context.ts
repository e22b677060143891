import type { FastifyReply, FastifyRequest } from 'fastify'
import type { Clock } from '../../../platform/clock.ts'
import type { Freshness } from '../changes/freshness.ts'
import type { ClickCounting } from '../clicks/index.ts'
import type { Domains } from '../domains/index.ts'
import type { ReportForm } from '../safety/report-form.ts'
import type { Decision } from './decision.ts'
import type { DecisionCache } from './decision-cache.ts'
import type { MissLimit } from './misses.ts'
import type { CheckPassword } from './password.ts'

/** The ways in which a visit ends, before any has. */
export const OUTCOMES = {
  redirected: 0,
  previewed: 0,
  locked: 0,
  unknown: 0,
  scheduled: 0,
  expired: 0,
  exhausted: 0,
  withdrawn: 0,
  taken_down: 0,
  rate_limited: 0,
  failed: 0,
}

export interface RedirectContext {
  decisions: DecisionCache
  freshness: Freshness
  /** Waits, briefly, if this process is behind with the changes of links and domains. */
  settle(): Promise<void>
  clicks: ClickCounting
  domains: Domains
  clock: Clock
  publicUrl(): string
  outcomes: typeof OUTCOMES
  limitMisses: MissLimit
  checkPassword: CheckPassword
  /** False when the link is used up. */
  takeClick(link: Decision): Promise<boolean>
  reportForm: ReportForm
}

export interface VisitRoute {
  Params: { '*': string }
  /** The posted form. */
  Body: Record<string, string | undefined> | undefined
}

export interface Visit {
  request: FastifyRequest<VisitRoute>
  reply: FastifyReply
}
