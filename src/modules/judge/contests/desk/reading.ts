import { type Page, toTime } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { Clarification, ClarificationQuery, DeskSummary } from '../../../../contracts/judge/contests/desk.ts'
import { badCursor, toPage } from '../../../../platform/paging.ts'
import type { User } from '../../../accounts/index.ts'
import { loadPeople } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { type ContestAccess, requireContest } from '../access.ts'
import { phaseOf } from '../phases.ts'
import { selectContestProblems } from '../store.ts'
import { audienceOf } from './audience.ts'
import {
  countMessagesAfter,
  countUnanswered,
  findReadable,
  findReadPosition,
  raiseReadMark,
  selectAskerIds,
  selectEntrantNames,
  selectReadable,
} from './clarification-store.ts'
import type { ClarificationRow } from './tables.ts'

/** Only for entrants, and for those who may yet become one by submitting. Others have nothing unread. */
async function readPositionOf({ db }: JudgeContext, access: ContestAccess): Promise<number | undefined> {
  const { viewer, entrant, contest } = access
  return viewer && (entrant || mayAsk(access)) ? findReadPosition(db.primary, contest.id, viewer.id) : undefined
}

/** After the end too, for protests. In a public contest, a first question enters its asker. */
export function mayAsk({ contest, viewer, role, entrant, nowMs }: ContestAccess): boolean {
  if (!viewer || role || contest.finalized_at !== null) return false
  return entrant !== undefined || (contest.entry === 'public' && phaseOf(contest, nowMs) !== 'ended')
}

export async function presenterFor(
  judge: JudgeContext,
  access: ContestAccess,
  rows: ClarificationRow[],
): Promise<(row: ClarificationRow) => Clarification> {
  const db = judge.db.primary
  const { isJury, entrantId, contestId } = audienceOf(access)
  const askers = await selectAskerIds(
    db,
    rows.flatMap((row) => row.reply_to_id ?? []),
  )
  function partyOf(row: ClarificationRow): string | null {
    const id = row.from_entrant_id ?? row.to_entrant_id ?? askers.get(row.reply_to_id) ?? null
    return isJury || id === entrantId ? id : null
  }
  const [problems, names, personOf, readPosition] = await Promise.all([
    rows.some((row) => row.contest_problem_id) ? selectContestProblems(db, contestId) : [],
    selectEntrantNames(
      db,
      rows.flatMap((row) => partyOf(row) ?? []),
    ),
    loadPeople(judge.directory, isJury ? rows.map((row) => row.author_id) : []),
    readPositionOf(judge, access),
  ])
  return (row) => {
    const party = partyOf(row)
    return {
      id: row.id,
      kind: row.from_entrant_id ? 'question' : row.quoted_text === null ? 'announcement' : 'answer',
      is_public: row.from_entrant_id === null && row.to_entrant_id === null,
      problem: problems.find(({ id }) => id === row.contest_problem_id) ?? null,
      text: row.text,
      question: row.quoted_text === null ? null : { id: party && row.reply_to_id, text: row.quoted_text },
      entrant: names.get(party) ?? null,
      author: personOf(row.author_id),
      is_unread: row.from_entrant_id === null && readPosition !== undefined && row.position > readPosition,
      created_at: toTime(row.created_at),
    }
  }
}

export async function listClarifications(
  judge: JudgeContext,
  viewer: User | undefined,
  id: string,
  { show, problem_id, cursor, limit }: ClarificationQuery,
): Promise<Page<Clarification>> {
  const access = await requireContest(judge, viewer, id)
  const audience = audienceOf(access)
  // The cursor is an id, since a position would tell how many private messages there are.
  const last = cursor ? await findReadable(judge.db.primary, audience, cursor) : undefined
  if (cursor && !last) throw badCursor()
  const listing = {
    isUnanswered: show === 'unanswered',
    problemId: problem_id,
    beyond: last?.position,
    limit: limit + 1,
  }
  const rows = await selectReadable(judge.db.primary, audience, listing)
  return toPage(rows, limit, (row) => row.id, await presenterFor(judge, access, rows))
}

export async function summariseDesk(judge: JudgeContext, viewer: User | undefined, id: string): Promise<DeskSummary> {
  const db = judge.db.primary
  const access = await requireContest(judge, viewer, id)
  const audience = audienceOf(access)
  const readPosition = await readPositionOf(judge, access)
  const namesProblems = audience.seesProblems && phaseOf(access.contest, access.nowMs) !== 'upcoming'
  const [unread_count, unanswered_count, problems] = await Promise.all([
    readPosition === undefined ? 0 : countMessagesAfter(db, audience, readPosition),
    audience.isJury || access.entrant ? countUnanswered(db, audience) : 0,
    namesProblems ? selectContestProblems(db, id) : [],
  ])
  const [newest] = unread_count > 0 ? await selectReadable(db, audience, { isUnanswered: false, limit: 1 }) : []
  const newest_unread = newest ? (await presenterFor(judge, access, [newest]))(newest) : null
  return { unread_count, unanswered_count, newest_unread, may_ask: mayAsk(access), problems }
}

export async function markRead(judge: JudgeContext, user: User, id: string, messageId: string): Promise<void> {
  const access = await requireContest(judge, user, id)
  const message = await findReadable(judge.db.primary, audienceOf(access), messageId)
  if (!message) throw new Refusal('clarification_not_found')
  await judge.db.transaction((tx) =>
    raiseReadMark(tx, { contest_id: id, user_id: user.id, position: message.position }),
  )
}
