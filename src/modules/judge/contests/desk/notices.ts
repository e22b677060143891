import type { Tx } from '../../../../platform/db/database.ts'
import { defineJob } from '../../../../platform/jobs/job.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { selectMemberIds, selectMembers } from '../entrants/store.ts'
import type { ContestRow } from '../setup/tables.ts'
import { findContest } from '../store.ts'
import { selectJuryIds } from './clarification-store.ts'
import type { ClarificationRow } from './tables.ts'

const MEMBERS_AT_ONCE = 50

const announce = defineJob<{ contestId: string; messageId: string; after: string }>('judge.announce-in-contest')

/** In the transaction that stores the message. `askerId` is the entrant whose question it answers. */
export type SendNotices = (
  tx: Tx<JudgeTables>,
  contest: ContestRow,
  message: ClarificationRow,
  askerId: string | null,
) => Promise<void>

/** The site's notifications, for those who are away from the contest's pages. None holds the message itself. */
export function createNotices(judge: JudgeContext): SendNotices {
  const ofQuestion = judge.notifications.define<{ contest: string }>('judge.contest-question', {
    category: 'clarifications',
  })
  const ofMessage = judge.notifications.define<{ contest: string }>('judge.contest-message', {
    category: 'clarifications',
  })
  const noticeOf = (contest: ContestRow, occasion: string): Parameters<typeof ofMessage>[2] => ({
    values: { contest: contest.title },
    path: `/contests/${contest.id}/clarifications`,
    occasion,
  })

  judge.jobs.handle(announce, {
    run: ({ contestId, messageId, after }) =>
      judge.db.transaction(async (tx) => {
        const contest = await findContest(tx, contestId)
        if (!contest) return
        const ids = await selectMemberIds(tx, contestId, after, MEMBERS_AT_ONCE)
        await ofMessage(tx, ids, noticeOf(contest, messageId))
        const last = ids[MEMBERS_AT_ONCE - 1]
        if (last) await judge.jobs.enqueue(tx, announce, { contestId, messageId, after: last })
      }),
  })

  return async (tx, contest, message, askerId) => {
    const notice = noticeOf(contest, message.id)
    if (message.from_entrant_id) {
      await ofQuestion(tx, [contest.owner_id ?? [], await selectJuryIds(tx, contest.id)].flat(), notice)
      return
    }
    if (contest.is_published === 0) return
    const entrantId = message.to_entrant_id ?? askerId
    if (entrantId)
      await ofMessage(
        tx,
        (await selectMembers(tx, [entrantId])).map((member) => member.user_id),
        notice,
      )
    else await judge.jobs.enqueue(tx, announce, { contestId: contest.id, messageId: message.id, after: '' })
  }
}
