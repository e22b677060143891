import { HOUR_MS } from '../../../platform/clock.ts'
import type { Api } from '../../../platform/http/api.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { FeedContext } from '../context.ts'
import { sweepImages } from '../media/images.ts'
import { mediaRoutes } from '../media/routes.ts'
import { createModeration } from '../moderation/moderation.ts'
import { moderationRoutes } from '../moderation/routes.ts'
import { reactionRoutes } from '../reactions/routes.ts'
import { handlePostJobs } from './handlers.ts'
import { createCreationCounter } from './metrics.ts'
import { screenNotices } from './notice-screen.ts'
import { pruneKeys } from './publish.ts'
import { postRoutes } from './routes.ts'

const pruneKeysJob = defineJob<null>('feed.prune-keys', { priority: 'low' })
const sweepImagesJob = defineJob<null>('feed.sweep-images', { priority: 'low' })

/** Posts with their images, reactions and moderation. */
export function setUpPosts(feed: FeedContext, deps: ModuleDeps): { routes(api: Api): void } {
  handlePostJobs(feed)
  deps.notifications.screen('feed', (reader, notices) => screenNotices(feed, reader, notices))
  feed.jobs.schedule(pruneKeysJob, HOUR_MS, ({ signal }) => pruneKeys(feed, signal))
  feed.jobs.schedule(sweepImagesJob, HOUR_MS, ({ signal }) => sweepImages(feed, signal))
  const moderation = createModeration(feed, deps)
  const countCreation = createCreationCounter(deps.platform.metrics)
  return {
    routes(api) {
      postRoutes(api, feed, countCreation)
      mediaRoutes(api, feed)
      reactionRoutes(api, feed)
      moderationRoutes(api, moderation)
    },
  }
}
