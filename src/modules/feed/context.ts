import { type Clock, MINUTE_MS } from '../../platform/clock.ts'
import type { Database } from '../../platform/db/database.ts'
import type { Jobs } from '../../platform/jobs/job.ts'
import type { RateLimit } from '../../platform/limits/rate-limits.ts'
import type { Directory } from '../accounts/index.ts'
import type { ModuleDeps } from '../site/index.ts'
import { createDeliveryContext, type DeliveryContext } from './delivery/context.ts'
import { createGraphContext, type GraphContext } from './graph/context.ts'
import { createPostsContext, type PostsContext } from './posts/context.ts'
import type { FeedTables } from './schema.ts'
import { createReading, type Reading } from './timeline/reading.ts'

export interface DeliverySizes {
  /** Rows in one transaction of a fan-out, a retraction or a rebuild. */
  slice: number
  /** Entries that a trim leaves in an inbox. */
  inbox: number
  /** Entries that an inbox gains between two trims, on average. */
  trimEvery: number
}

export interface FeedContext extends PostsContext {
  db: Database<FeedTables>
  clock: Clock
  jobs: Jobs
  directory: Directory
  newId(): string
  cursorKey: Buffer
  reading: Reading
  postLimit: RateLimit
  followLimit: RateLimit
  graph: GraphContext
  sizes: DeliverySizes
  delivery: DeliveryContext
}

const ALLOWANCE = { allowed: 1000, windowMs: 10 * MINUTE_MS }

export function createFeedContext(deps: ModuleDeps): FeedContext {
  const { platform, directory } = deps
  return {
    ...createPostsContext(deps),
    db: platform.db.tables(),
    clock: platform.clock,
    jobs: platform.jobs,
    directory,
    graph: createGraphContext(deps),
    newId: platform.newId,
    cursorKey: platform.key('feed cursor'),
    reading: createReading(platform),
    postLimit: platform.rateLimit({ name: 'feed.posts', ...ALLOWANCE, message: 'Too many posts from this account' }),
    followLimit: platform.rateLimit({
      name: 'feed.follows',
      ...ALLOWANCE,
      message: 'Too many follows from this account',
    }),
    sizes: { slice: 500, inbox: 500, trimEvery: 50 },
    delivery: createDeliveryContext(platform),
  }
}
