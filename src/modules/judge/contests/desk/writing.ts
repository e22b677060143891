import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type {
  Clarification,
  NewAnnouncement,
  NewAnswer,
  NewQuestion,
} from '../../../../contracts/judge/contests/desk.ts'
import { MAX_OPEN_QUESTIONS } from '../../../../contracts/judge/contests/desk-limits.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import type { RateLimit } from '../../../../platform/limits/rate-limits.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { type ContestAccess, requireContest, requireStaff, requireUnfinalized } from '../access.ts'
import { logChanges } from '../clics/change-log.ts'
import { enterPublicContest } from '../entrants/entering.ts'
import { phaseOf } from '../phases.ts'
import type { ContestRow } from '../setup/tables.ts'
import { findEntrant, selectContestProblems } from '../store.ts'
import { audienceOf } from './audience.ts'
import { appendClarification, countUnanswered, findReadable, markAnswered } from './clarification-store.ts'
import type { SendNotices } from './notices.ts'
import { mayAsk, presenterFor } from './reading.ts'
import type { ClarificationRow } from './tables.ts'

export interface DeskContext extends JudgeContext {
  sendNotices: SendNotices
  questionRate: RateLimit
}

type Draft = Pick<ClarificationRow, 'text' | 'contest_problem_id'> & Partial<ClarificationRow>

async function send(
  desk: DeskContext,
  tx: Tx<JudgeTables>,
  contest: ContestRow,
  draft: Draft,
  askerId: string | null = null,
): Promise<ClarificationRow> {
  const row = await appendClarification(tx, {
    ...{ id: desk.newId(), contest_id: contest.id, external_id: null, created_at: desk.clock.now(), author_id: null },
    ...{ from_entrant_id: null, to_entrant_id: null, reply_to_id: null, quoted_text: null, answered_at: null },
    ...draft,
  })
  await logChanges(tx, contest.id, 'clarification', [row.id])
  const { everyone, entrant, jury } = desk.contestTopics
  const event = { kind: 'clarifications' } as const
  const party = row.from_entrant_id ?? row.to_entrant_id
  if (party) {
    await entrant.publishOnCommit(tx, party, event)
    await jury.publishOnCommit(tx, contest.id, event)
  } else {
    await everyone.publishOnCommit(tx, contest.id, event)
  }
  await desk.sendNotices(tx, contest, row, askerId)
  return row
}

/** Before the start, a real problem is refused in the same words as any other id. */
async function subjectOf(
  tx: Tx<JudgeTables>,
  contest: ContestRow,
  nowMs: number,
  id?: string | null,
): Promise<string | null> {
  if (!id) return null
  if (phaseOf(contest, nowMs) === 'upcoming') {
    throw invalidFields({
      field: 'problem_id',
      code: 'subject_before_start',
      message: 'No message may name a problem before the start',
    })
  }
  if ((await selectContestProblems(tx, contest.id)).some((problem) => problem.id === id)) return id
  throw invalidFields({ field: 'problem_id', code: 'problem_not_found', message: 'This contest has no such problem' })
}

async function present(desk: DeskContext, access: ContestAccess, row: ClarificationRow): Promise<Clarification> {
  return (await presenterFor(desk, access, [row]))(row)
}

export async function ask(
  desk: DeskContext,
  user: User,
  id: string,
  { problem_id, text }: NewQuestion,
): Promise<Clarification> {
  const access = await requireContest(desk, user, id)
  if (access.contest.finalized_at !== null) throw new Refusal('contest_finalized')
  if (!mayAsk(access)) throw new Refusal(access.role ? 'entry_by_staff' : 'entry_required')
  await desk.questionRate.consume(`${id}:${user.id}`)
  const [entrant, row] = await desk.db.transaction(async (tx) => {
    const contest = await requireUnfinalized(tx, id)
    const entrant = await enterPublicContest(desk, tx, contest, user)
    const contest_problem_id = await subjectOf(tx, contest, access.nowMs, problem_id)
    if ((await countUnanswered(tx, audienceOf({ ...access, entrant }))) >= MAX_OPEN_QUESTIONS) {
      throw new Refusal(
        'too_many_open_questions',
        `At most ${MAX_OPEN_QUESTIONS} of your questions may wait for an answer`,
      )
    }
    return [
      entrant,
      await send(desk, tx, contest, { text, contest_problem_id, from_entrant_id: entrant.id, author_id: user.id }),
    ] as const
  })
  return present(desk, { ...access, entrant }, row)
}

export async function answer(
  desk: DeskContext,
  user: User,
  { id, clarification_id }: { id: string; clarification_id: string },
  { text, is_public, question_text, is_follow_up }: NewAnswer,
): Promise<Clarification> {
  const access = await requireStaff(desk, user, id, 'judge')
  const row = await desk.db.transaction(async (tx) => {
    const contest = await requireUnfinalized(tx, id)
    const question = await findReadable(tx, audienceOf(access), clarification_id)
    if (!question?.from_entrant_id) throw new Refusal('clarification_not_found')
    if (question.answered_at === null) await markAnswered(tx, question.id, desk.clock.now())
    else if (!is_follow_up) throw new Refusal('clarification_answered')
    const draft = {
      ...{ text, author_id: user.id, contest_problem_id: question.contest_problem_id, reply_to_id: question.id },
      quoted_text: (is_public && question_text) || question.text,
      to_entrant_id: is_public ? null : question.from_entrant_id,
    }
    return send(desk, tx, contest, draft, question.from_entrant_id)
  })
  return present(desk, access, row)
}

export async function announce(
  desk: DeskContext,
  user: User,
  id: string,
  given: NewAnnouncement,
): Promise<Clarification> {
  const access = await requireStaff(desk, user, id, 'judge')
  const row = await desk.db.transaction(async (tx) => {
    const contest = await requireUnfinalized(tx, id)
    const to_entrant_id = given.entrant_id ?? null
    if (to_entrant_id && (await findEntrant(tx, to_entrant_id))?.contest_id !== id) {
      throw invalidFields({
        field: 'entrant_id',
        code: 'entrant_not_found',
        message: 'This contest has no such entrant',
      })
    }
    const contest_problem_id = await subjectOf(tx, contest, access.nowMs, given.problem_id)
    return send(desk, tx, contest, { text: given.text, contest_problem_id, to_entrant_id, author_id: user.id })
  })
  return present(desk, access, row)
}
