import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { RejudgeFilter } from '../../../contracts/judge/rejudges.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { requireSubmission } from '../submissions/access.ts'
import { type Criteria, selectMatches } from '../submissions/list-store.ts'
import { resolveFilter } from '../submissions/lists.ts'
import type { JudgeTables } from '../tables.ts'
import { auditSubject } from './rejudges.ts'
import { queueSliceOf, SEARCHED_AT_ONCE } from './slices.ts'
import { insertRejudge } from './store.ts'
import type { RejudgeRow } from './tables.ts'

interface Selection {
  criteria: Criteria
  count: number
  lastId: string
}

/** What a rejudge with this filter would cover now. */
export async function selectForRejudge(
  judge: JudgeContext,
  user: User,
  { submission_id, ...filter }: RejudgeFilter,
): Promise<Selection> {
  if (submission_id) {
    const { row } = await requireSubmission(judge, user, submission_id)
    if (row.contest_id) throw new Refusal('rejudge_belongs_to_jury')
    if (row.assignment_id) throw new Refusal('rejudge_belongs_to_course')
    filter.problem_id ??= row.problem_id
  }
  return selectBy(judge, { ...(await resolveFilter(judge, user, filter, true)), id: submission_id })
}

export async function selectBy(judge: JudgeContext, criteria: Criteria): Promise<Selection> {
  const selection = { criteria, count: 0, lastId: '' }
  for (let after = ''; ; await yieldToOthers()) {
    const { ids, nextAfter } = await selectMatches(judge.db.primary, criteria, after, SEARCHED_AT_ONCE)
    selection.count += ids.length
    selection.lastId = ids.at(-1) ?? selection.lastId
    if (!nextAfter) return selection
    after = nextAfter
  }
}

/** Returns its id. */
export async function startRejudge(judge: JudgeContext, user: User, filter: RejudgeFilter): Promise<string> {
  const selection = await selectForRejudge(judge, user, filter)
  const record = async (tx: Tx<JudgeTables>): Promise<void> =>
    judge.audit.record(
      tx,
      user,
      'judge.rejudge-start',
      await auditSubject(tx, selection.criteria.problem_id, selection.count),
    )
  return (await beginRejudge(judge, user, selection, Object.keys(filter).at(-1) ?? 'problem_id', record)).id
}

/** The first slice is queued at once, and jobs queue the rest. An empty selection is refused at `field`. */
export async function beginRejudge(
  judge: JudgeContext,
  user: User,
  { criteria, count, lastId }: Selection,
  field: string,
  record?: (tx: Tx<JudgeTables>) => Promise<void>,
): Promise<RejudgeRow> {
  if (count === 0) throw invalidFields({ field, code: 'nothing_to_rejudge', message: 'No submission matches' })
  const row: RejudgeRow = {
    id: judge.newId(),
    started_by: user.id,
    contest_id: null,
    assignment_id: criteria.assignment_id ?? null,
    problem_id: criteria.problem_id ?? null,
    submission_id: criteria.id ?? null,
    author_id: criteria.author_id ?? null,
    verdict: criteria.verdict ?? null,
    language: criteria.language ?? null,
    last_id: lastId,
    after_id: '',
    queued_count: 0,
    total_count: count,
    created_at: judge.clock.now(),
    cancelled_at: null,
  }
  await judge.db.transaction(async (tx) => {
    await insertRejudge(tx, row)
    await queueSliceOf(judge, tx, row, '')
    await record?.(tx)
  })
  judge.log.info({ user_id: user.id, rejudge_id: row.id, count }, 'rejudge started')
  return row
}
