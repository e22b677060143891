import type { FeedModule } from '../../modules/feed/index.ts'
import { type JudgeModule, practiceAccepted, resultsOpened } from '../../modules/judge/index.ts'
import { defineJob, type Subscription } from '../../platform/jobs/job.ts'
import type { ModuleSchema, Platform } from '../../platform/platform.ts'

export const COMPETITORS_AT_ONCE = 100

export const shareSolve = defineJob<{ submissionId: string }>('feed.share-solve', { priority: 'low' })
export const shareResults = defineJob<{ contestId: string; after?: string }>('feed.share-results', { priority: 'low' })

/** They do not wait for the feed: what happens while it is off is not shared later. */
const subscriptions: Subscription[] = [
  { event: practiceAccepted, job: shareSolve },
  { event: resultsOpened, job: shareResults },
]

export function withActivityJobs(feedSchema: ModuleSchema): ModuleSchema {
  return { ...feedSchema, subscriptions: [...(feedSchema.subscriptions ?? []), ...subscriptions] }
}

/** The jobs only decide that there is a post. What it shows, and whether it does, is asked of the judge at each read. */
export function connectActivity({ db, jobs }: Platform, judge: JudgeModule, feed: FeedModule): void {
  feed.activity.connect(judge.activity)

  jobs.handle(shareSolve, {
    async run({ submissionId }) {
      const solve = await judge.activity.findFirstSolve(submissionId)
      if (solve) await feed.activity.share({ kind: 'solves', ...solve })
    },
  })

  jobs.handle(shareResults, {
    async run({ contestId, after = '' }) {
      const slice = await judge.activity.listCompetitors(contestId, after, COMPETITORS_AT_ONCE)
      if (!slice) return
      await feed.activity.share({ kind: 'result', ...slice })
      const last = slice.userIds[COMPETITORS_AT_ONCE - 1]
      if (last) await db.transaction((tx) => jobs.enqueue(tx, shareResults, { contestId, after: last }))
    },
  })
}
