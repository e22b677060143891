import { fromPublicId } from '../../dist/modules/feed/posts/post-ref.js'
import { checkReach } from '../feed/inboxes.js'
import { submitAndWait, sumSolution } from '../harness/judging.js'
import { until } from './until.js'

const POLL_MS = 20
const WRONG_EVERY = 5
const PUSHED = "select state from deliveries where author_id = $1 and post_id = $2 and state = 'pushed'"

export function judging({ person, problemId, language }) {
  return (turn) => {
    const isRight = (turn + 1) % WRONG_EVERY > 0
    const submission = { problem_id: problemId, ...sumSolution(language, { isRight }) }
    return submitAndWait(person(turn).api, submission, isRight ? 'AC' : 'WA')
  }
}

/** A post, which names one follower. It ends once the database shows it in every follower's inbox. */
export function fanningOut({ person, db, sizes }) {
  return async (turn) => {
    const post = await person(turn).api('POST', '/posts', {
      text: `A line about the day, for @${person(turn + 1).name}`,
    })
    const ref = fromPublicId(post.id)
    await until('a fan-out', POLL_MS, async () => (await db.query(PUSHED, [ref.author_id, ref.id]))[0])
    const reached = await checkReach(db, ref)
    if (reached !== sizes.followers) throw new Error(`A post reached ${reached} followers, not ${sizes.followers}`)
  }
}
