import { Refusal } from '../../../../contracts/errors.ts'
import { deleteInSlices } from '../../../../platform/db/prune.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { ownsContest, requireStaff } from '../access.ts'
import { dropAccountsOf } from '../accounts/jobs.ts'
import { releaseWhenDue } from '../competing/release.ts'
import { holdContest, updateContest } from '../store.ts'
import { deleteContestRow, deleteSome, hasRuns, hasSubmittedRuns } from './store.ts'

/** A large contest goes in slices. The first makes it a draft, so that no run can arrive while its entrants go. */
export async function deleteContest(judge: JudgeContext, user: User, id: string): Promise<void> {
  const { contest } = await requireStaff(judge, user, id, 'organiser')
  if (!ownsContest(user, contest)) throw new Refusal('forbidden', 'Only its owner and admins may delete a contest')
  await deleteInSlices(judge.db, judge.stopping, async (tx, limit) => {
    const held = await holdContest(tx, id)
    if (!held) throw new Refusal('contest_not_found')
    // Imported runs are only a copy of their feed.
    const hasOwnRuns = held.import_key === null ? hasRuns : hasSubmittedRuns
    if (await hasOwnRuns(tx, id)) throw new Refusal('contest_has_runs', 'A contest that has runs cannot be deleted')
    let deleted = await deleteSome(tx, 'contest_runs', id, limit)
    if (deleted < limit) deleted += await deleteSome(tx, 'contest_entrants', id, limit - deleted)
    if (deleted < limit) {
      await deleteContestRow(tx, id)
      await dropAccountsOf(judge, tx, id)
      await releaseWhenDue(judge, tx, id)
      await judge.audit.record(tx, user, 'judge.contest-delete', held.title)
    } else {
      await updateContest(tx, id, { is_published: 0 })
    }
    return deleted
  })
}
