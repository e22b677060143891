import { MINUTE_MS } from '../../../platform/clock.ts'
import { createIdMaker } from '../../../platform/ids.ts'
import type { User } from '../../accounts/index.ts'
import type { DemoCast } from '../../site/index.ts'
import { changeSharing } from '../activity/choices.ts'
import { shareAchievement } from '../activity/share.ts'
import { claimItem } from '../activity/store.ts'
import type { FeedContext } from '../context.ts'
import { storePost } from '../posts/publish.ts'
import { listUnderSubject } from '../subjects/store.ts'
import { SAMPLE_SPOILERS } from './samples.ts'

interface SampleSolve {
  author: User
  problemId: string
  slug: string
  /** What a post about the problem carries. */
  subject: string
}

export type SampleSolvesPort = (cast: DemoCast) => Promise<SampleSolve[]>

type Spoiler = (typeof SAMPLE_SPOILERS)[number]

function addSpoiler(feed: FeedContext, { author, subject }: SampleSolve, spoiler: Spoiler): Promise<number> {
  const created_at = feed.clock.now() - spoiler.minutesAgo * MINUTE_MS
  const ref = { author_id: author.id, id: createIdMaker()(created_at) }
  return feed.db.transaction(async (tx) => {
    // The claim outlasts the post, so one that was taken down does not come back.
    if (!(await claimItem(tx, { author_id: author.id, item_id: subject }))) return 0
    await storePost(feed, tx, { ...ref, text: spoiler.text, visibility: 'public', created_at, subject, is_spoiler: 1 })
    await listUnderSubject(tx, subject, ref)
    return 1
  })
}

/** The sample authors share their solves, and write about them. Returns how many spoilers it added. */
export async function tellOfSolves(feed: FeedContext, { authors }: DemoCast, solves: SampleSolve[]): Promise<number> {
  let added = 0
  for (const solve of solves) {
    const { author, problemId, slug } = solve
    await changeSharing(feed, author, { solves: true })
    await shareAchievement(feed, { kind: 'solves', id: problemId, userIds: [author.id], atMs: feed.clock.now() })
    const spoiler = SAMPLE_SPOILERS.find(({ by, about }) => authors[by].id === author.id && about === slug)
    if (spoiler) added += await addSpoiler(feed, solve, spoiler)
  }
  return added
}
