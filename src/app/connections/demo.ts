import type { FeedModule } from '../../modules/feed/index.ts'
import type { JudgeModule } from '../../modules/judge/index.ts'

/** The judge adds its samples first, so the feed's can tell of what the sample authors have solved. */
export function connectSamples(judge: JudgeModule, feed: FeedModule): void {
  feed.findSampleSolvesWith(async (cast) =>
    (await judge.findDemoSolves(cast)).map((solve) => ({ ...solve, subject: `problem:${solve.problemId}` })),
  )
}
