import { HOUR_MS, MINUTE_MS } from '../../../../platform/clock.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { RateLimit } from '../../../../platform/limits/rate-limits.ts'
import { createSeal } from '../../../../platform/seal.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { MembersContext } from './context.ts'
import { invitationRoutes, joinRoutes } from './entry-routes.ts'
import { passwordRoutes, rosterRoutes } from './roster-routes.ts'
import { classRoutes, memberRoutes } from './routes.ts'

export function mountMembers(judge: JudgeContext, deps: ModuleDeps): (api: Api) => Promise<void> {
  const { platform, confinements, issuedAccounts } = deps
  // All are by account, since a class shares one address.
  const limit = (name: string, allowed: number, windowMs: number, message: string): RateLimit =>
    platform.rateLimit({ name: `judge.course-${name}`, allowed, windowMs, message })
  const context: MembersContext = {
    ...{ ...judge, confinements, issuedAccounts, publicUrl: platform.publicUrl },
    seal: createSeal(platform.key('course-slips')),
    limits: {
      guesses: limit('guesses', 20, 10 * MINUTE_MS, 'Too many wrong join codes'),
      joins: limit('joins', 60, HOUR_MS, 'Too many courses joined'),
      invitations: limit('invitations', 500, HOUR_MS, 'Too many invitations'),
      rosters: limit('rosters', 200, HOUR_MS, 'Too many rosters'),
    },
    notify: {
      invited: judge.notifications.define('judge.course-invited', { category: 'courses' }),
      removed: judge.notifications.define('judge.course-removed', { category: 'courses', isEssential: true }),
      reset: judge.notifications.define('judge.course-password-reset'),
    },
  }
  return async (api) => {
    for (const add of [memberRoutes, classRoutes, joinRoutes, invitationRoutes, passwordRoutes]) add(api, context)
    await api.register((scope: Api) => rosterRoutes(scope, context))
  }
}
