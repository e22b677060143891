import { MINUTE_MS } from '../../../../platform/clock.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { RateLimitRule } from '../../../../platform/limits/rate-limits.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { EntrantsContext } from './context.ts'
import { entryRoutes } from './entry-routes.ts'
import { importRoute } from './import-route.ts'
import { affiliationRoutes, entrantRoutes } from './manage-routes.ts'
import { scheduleStartReminders } from './reminders.ts'

const ENTRY_RATE: RateLimitRule = {
  name: 'contest-entries',
  allowed: 30,
  windowMs: MINUTE_MS,
  message: 'Too many changes to contest entries from this account',
}

export function mountEntrants(judge: JudgeContext, { platform }: ModuleDeps): (api: Api) => Promise<void> {
  const context: EntrantsContext = {
    ...judge,
    publicUrl: platform.publicUrl,
    notifyInvited: judge.notifications.define('judge.contest-invited', { category: 'contests' }),
    notifyDisqualified: judge.notifications.define('judge.contest-disqualified', {
      category: 'contests',
      isEssential: true,
    }),
  }
  scheduleStartReminders(judge)
  const rateLimit = platform.rateLimit(ENTRY_RATE)
  return async (api) => {
    entryRoutes(api, context, rateLimit)
    entrantRoutes(api, context)
    affiliationRoutes(api, context)
    await api.register((scope: Api) => importRoute(scope, judge))
  }
}
