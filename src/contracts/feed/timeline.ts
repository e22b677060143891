import { z } from 'zod'
import { PageQuery, pageOf, Time } from '../common.ts'
import { Post } from './posts.ts'

export const MAX_NEWS = 50

export const FeedQuery = PageQuery.extend({
  order: z
    .enum(['ranked', 'latest'])
    .default('ranked')
    .describe('`latest` holds only your own posts and those of people you follow, newest first'),
})
export type FeedQuery = z.infer<typeof FeedQuery>

export const SOURCES = ['own', 'following', 'popular', 'network', 'recent'] as const
export type Source = (typeof SOURCES)[number]

export const SIGNALS = ['affinity', 'engagement', 'fresh'] as const
export type Signal = (typeof SIGNALS)[number]

export const Reason = z.object({
  source: z
    .enum(SOURCES)
    .describe(
      'The last three are recommendations: liked on this site, by someone whom people you follow follow, or new here',
    ),
  signals: z
    .array(z.enum(SIGNALS))
    .describe('What raised it: you often react to its author, others react to it, or it is new. Empty unless ranked'),
})
export type Reason = z.infer<typeof Reason>

export const FeedItem = Post.extend({ reason: Reason })
export type FeedItem = z.infer<typeof FeedItem>

export const FeedPage = pageOf(FeedItem).extend({
  degraded: z
    .array(z.string())
    .describe('The stages that failed or lag. Order and completeness may suffer, never privacy'),
  as_of: Time.describe('When this scroll began. Give it to `/feed/news` as `since`'),
})
export type FeedPage = z.infer<typeof FeedPage>

export const NewsQuery = z.object({ since: z.iso.datetime({ offset: true }).describe('The `as_of` of a page') })
export type NewsQuery = z.infer<typeof NewsQuery>

export const News = z.object({
  count: z.number().int().describe(`Newer posts by people you follow, counted up to ${MAX_NEWS}`),
})
export type News = z.infer<typeof News>
