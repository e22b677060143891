import { HOUR_MS } from '../../platform/clock.ts'
import { defineJob } from '../../platform/jobs/job.ts'
import type { Module, ModuleDeps } from '../site/index.ts'
import { createFeedContext } from './context.ts'
import { handleDeliveryJobs } from './delivery/handlers.ts'
import { addSamples } from './demo.ts'
import { graphRoutes } from './graph/routes.ts'
import { pruneKeys } from './posts/publish.ts'
import { postRoutes } from './posts/routes.ts'
import { hasLivePosts } from './posts/store.ts'
import { serviceKeyRoutes } from './service/key-routes.ts'
import { createServiceKeys, type ServiceKeys } from './service/keys.ts'
import { appUserRoutes } from './service/user-routes.ts'
import { timelineRoutes } from './timeline/routes.ts'

export { feedSchema } from './schema.ts'

export interface FeedModule extends Module {
  serviceKeys: ServiceKeys
}

const pruneKeysJob = defineJob<null>('feed.prune-keys', { priority: 'low' })

export function createFeed(deps: ModuleDeps): FeedModule {
  const feed = createFeedContext(deps)
  handleDeliveryJobs(feed)
  feed.jobs.schedule(pruneKeysJob, HOUR_MS, ({ signal }) => pruneKeys(feed, signal))
  const serviceKeys = createServiceKeys(deps)
  return {
    serviceKeys,
    routes(api) {
      postRoutes(api, feed)
      graphRoutes(api, feed)
      timelineRoutes(api, feed)
      serviceKeyRoutes(api, serviceKeys)
      appUserRoutes(api, deps.apps)
    },
    hasContent: () => hasLivePosts(feed.db.primary),
    addDemo: async (cast) => ({ posts: await addSamples(feed, cast) }),
  }
}
