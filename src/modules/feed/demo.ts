import type { Visibility } from '../../contracts/feed/posts.ts'
import { MINUTE_MS } from '../../platform/clock.ts'
import { createIdMaker } from '../../platform/ids.ts'
import type { DemoCast } from '../site/index.ts'
import type { FeedContext } from './context.ts'
import { storeFollow } from './graph/follows.ts'
import { addToCount } from './graph/store.ts'
import { storePost } from './posts/publish.ts'
import { hasEverPosted } from './posts/store.ts'

interface Sample {
  by: 0 | 1 | 2
  minutesAgo: number
  text: string
  visibility?: Visibility
}

const SAMPLES: Sample[] = [
  {
    by: 0,
    minutesAgo: 1700,
    text: 'Spent an hour on a bug that went away as soon as I explained it aloud to the kettle. The kettle is now a senior colleague.',
  },
  {
    by: 2,
    minutesAgo: 1490,
    text: '今日の学び：二分探索で迷ったら、「左端は必ず条件を満たす、右端は必ず満たさない」と先に紙に書く。それだけで境界のバグがほとんど消えました。',
  },
  {
    by: 1,
    minutesAgo: 610,
    text: 'A puzzle for your coffee break ☕\n\nTwo ropes each burn for exactly one hour, but unevenly. With those and a box of matches, how do you measure 45 minutes?',
  },
  {
    by: 2,
    minutesAgo: 380,
    text: '朝の散歩で霜柱を見つけました。踏む前に写真を撮るつもりだったのに、足のほうが早かった。❄️',
  },
  {
    by: 0,
    minutesAgo: 200,
    text: 'Three questions before I call anything finished:\n\n1. What happens with nothing?\n2. What happens with one?\n3. What happens with far too many?',
  },
  {
    by: 1,
    minutesAgo: 95,
    visibility: 'followers',
    text: 'The rope answer, for my followers only: light the first at both ends and the second at one. When the first is gone, 30 minutes have passed. Now light the other end of the second, and it lasts 15 more.',
  },
  {
    by: 2,
    minutesAgo: 40,
    text: '半年前の自分が書いたコメント「ここは後で直す」を発見。半年後の自分に期待して、そっと閉じました。',
  },
  {
    by: 0,
    minutesAgo: 5,
    text: 'Welcome! Your timeline holds your own posts and those of the people you follow. Tell us what you are working on.\n\nようこそ！いま取り組んでいることを、ぜひ投稿してみてください。',
  },
]

/** Returns how many posts it added: all the samples, or none if the sample authors have ever posted. */
export async function addSamples(feed: FeedContext, { authors, admin }: DemoCast): Promise<number> {
  const authorIds = authors.map((author) => author.id).toSorted()
  for (const follower_id of admin ? [...authorIds, admin.id] : authorIds) {
    for (const author_id of authorIds) {
      if (author_id !== follower_id) await storeFollow(feed, { follower_id, author_id })
    }
  }
  const idAt = createIdMaker()
  return feed.db.transaction(async (tx) => {
    // Holds the authors' rows, so that of two runs at once the second sees the posts of the first.
    for (const id of authorIds) await addToCount(tx, id, 'public_post_count', 0)
    if (await hasEverPosted(tx, authorIds)) return 0
    for (const { by, minutesAgo, text, visibility = 'public' } of SAMPLES) {
      const created_at = feed.clock.now() - minutesAgo * MINUTE_MS
      await storePost(feed, tx, { author_id: authors[by].id, id: idAt(created_at), text, visibility, created_at })
    }
    return SAMPLES.length
  })
}
