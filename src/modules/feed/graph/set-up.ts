import type { Api } from '../../../platform/http/api.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { FeedContext } from '../context.ts'
import { profileRoutes } from './profile-routes.ts'
import { scheduleRelationPruning } from './prune.ts'
import { registerPersonReports } from './reports.ts'
import { graphRoutes } from './routes.ts'

export function setUpGraph(feed: FeedContext, deps: ModuleDeps): { routes(api: Api): void } {
  scheduleRelationPruning(feed)
  registerPersonReports(feed, deps)
  return {
    routes(api) {
      profileRoutes(api, feed)
      graphRoutes(api, feed)
    },
  }
}
