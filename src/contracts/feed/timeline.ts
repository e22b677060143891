import { z } from 'zod'
import { PageQuery } from '../common.ts'

export const FeedQuery = PageQuery.extend({
  order: z.enum(['ranked', 'latest']).default('ranked').describe('There is no ranker: both give the newest first'),
})
export type FeedQuery = z.infer<typeof FeedQuery>
