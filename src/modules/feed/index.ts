import type { User } from '../accounts/index.ts'
import type { Module, ModuleDeps } from '../site/index.ts'
import type { CardPort } from './activity/port.ts'
import { activityRoutes } from './activity/routes.ts'
import { type Achievement, shareAchievement } from './activity/share.ts'
import { createFeedContext } from './context.ts'
import { handleDeliveryJobs } from './delivery/handlers.ts'
import { addSamples } from './demo/demo.ts'
import { type SampleSolvesPort, tellOfSolves } from './demo/solves.ts'
import { setUpGraph } from './graph/set-up.ts'
import { findPostPage } from './posts/page.ts'
import { setUpPosts } from './posts/set-up.ts'
import { hasLivePosts } from './posts/store.ts'
import type { LinkPort } from './posts/written-links.ts'
import { eraseFeedData } from './privacy/erase.ts'
import { exportFeedData } from './privacy/export.ts'
import { PROBE_IDS } from './probe/cast.ts'
import { setUpProbe } from './probe/probe.ts'
import { scheduleRankingRetention } from './ranking/retention.ts'
import { importRoutes } from './service/import-routes.ts'
import { serviceKeyRoutes } from './service/key-routes.ts'
import { createServiceKeys, type ServiceKeys } from './service/keys.ts'
import { appUserRoutes } from './service/user-routes.ts'
import type { SubjectPorts } from './subjects/ports.ts'
import type { Reading } from './timeline/reading.ts'
import { timelineRoutes } from './timeline/routes.ts'

export { feedSchema } from './schema.ts'
export type { SubjectDetails, SubjectPort, SubjectPorts } from './subjects/ports.ts'

export interface FeedModule extends Module {
  serviceKeys: ServiceKeys
  activity: { connect(cards: CardPort): void; share(achievement: Achievement): Promise<void> }
  checkLinksWith(port: LinkPort): void
  findSampleSolvesWith(port: SampleSolvesPort): void
  /** The path of a post's page, if the viewer may read the post. */
  findPostPage(viewer: User | undefined, publicId: string): Promise<string | undefined>
  /** Its `ranker` may be replaced. */
  reading: Reading
}

export function createFeed(deps: ModuleDeps, subjects: SubjectPorts = {}): FeedModule {
  const feed = createFeedContext(deps)
  Object.assign(feed, subjects)
  handleDeliveryJobs(feed)
  scheduleRankingRetention(feed)
  const graph = setUpGraph(feed, deps)
  const posts = setUpPosts(feed, deps)
  setUpProbe(feed, deps.platform)
  deps.personalData.register('feed', {
    exportFiles: (user) => exportFeedData(feed, user),
    erase: ({ id }, { signal }) => eraseFeedData(feed, id, signal),
  })
  const serviceKeys = createServiceKeys(deps)
  let findSampleSolves: SampleSolvesPort = async () => []
  return {
    serviceKeys,
    activity: {
      connect(cards) {
        feed.cards = cards
      },
      share: (achievement) => shareAchievement(feed, achievement),
    },
    checkLinksWith(port) {
      feed.linkPort = port
    },
    findSampleSolvesWith(port) {
      findSampleSolves = port
    },
    findPostPage: (viewer, publicId) => findPostPage(feed, viewer, publicId),
    reading: feed.reading,
    routes(api) {
      posts.routes(api)
      graph.routes(api)
      timelineRoutes(api, feed)
      if (feed.cards) activityRoutes(api, feed, feed.cards)
      serviceKeyRoutes(api, serviceKeys)
      appUserRoutes(api, deps.apps, deps.personalData)
      importRoutes(api, feed, deps.apps)
    },
    stop: () => feed.reading.impressions.flush(),
    hasContent: () => hasLivePosts(feed.db.primary, PROBE_IDS.from),
    async addDemo(cast) {
      const posts = await addSamples(feed, cast)
      return { posts: posts + (await tellOfSolves(feed, cast, await findSampleSolves(cast))) }
    },
  }
}
