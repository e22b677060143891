import { Refusal } from '../../../contracts/errors.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { deleteAllOf } from '../../../platform/db/prune.ts'
import { idOf, walkSlices } from '../../../platform/db/walk.ts'
import type { Departed, Pass } from '../../site/index.ts'
import type { JudgeContext } from '../context.ts'
import type { JudgingDetails } from '../submissions/results.ts'
import type { JudgeTables } from '../tables.ts'
import { renameEntrant, renameMember } from './names.ts'
import {
  hasCourseWork,
  hasRunInOpenContest,
  selectCourseIds,
  selectEntries,
  selectOwnSubmissions,
  selectQuestions,
} from './store.ts'

type JudgeTx = Tx<JudgeTables>

const SLICE_ROWS = 10
const ERASED_TEXT = '…'
/** From the archiving of a course, and from the end of a contest that nobody finalises. */
const COURSE_RECORD_MS = 365 * DAY_MS
const CONTEST_REVIEW_MS = 30 * DAY_MS

/** Scores are computed again from the tests' verdicts, so only what quotes the program or its output goes. */
function withoutOutput(details: JudgingDetails): JudgingDetails {
  const silent = { reason: null, message: '', checkerMessage: '', stdout: '', stderr: '' }
  return { ...details, compileOutput: '', tests: details.tests.map((test) => ({ ...test, ...silent })) }
}

/** One that is still being judged gets until the last pass, since a team or a gradebook may wait for its verdict. */
async function eraseSource(tx: JudgeTx, id: string, isLast: boolean): Promise<void> {
  const judgings = await tx
    .selectFrom('judgings')
    .select(['id', 'status', 'details'])
    .where('submission_id', '=', id)
    .execute()
  if (!isLast && judgings.some(({ status }) => status !== 'done')) return
  await tx.deleteFrom('submission_sources').where('submission_id', '=', id).execute()
  await tx.updateTable('submissions').set({ is_shared: 0 }).where('id', '=', id).execute()
  for (const judging of judgings) {
    const details = judging.details && JSON.stringify(withoutOutput(JSON.parse(judging.details)))
    if (details !== judging.details)
      await tx.updateTable('judgings').set({ details }).where('id', '=', judging.id).execute()
  }
}

/** An answer to everyone keeps the question as the jury worded it, or it would make no sense. */
async function eraseQuestion(tx: JudgeTx, id: string): Promise<void> {
  const messages = tx.updateTable('contest_clarifications')
  await messages.set({ text: ERASED_TEXT }).where('id', '=', id).execute()
  await messages
    .set({ quoted_text: ERASED_TEXT })
    .where('reply_to_id', '=', id)
    .where('to_entrant_id', 'is not', null)
    .execute()
}

/** What staff noted about them, and where they sat. The points and times stay. */
async function eraseNotes(tx: JudgeTx, userId: string, courseId: string): Promise<void> {
  const assignments = tx.selectFrom('assignments').select('id').where('course_id', '=', courseId)
  const blanks = [
    ['mark_overrides', { comment: '' }],
    ['assignment_extensions', { note: '' }],
    ['exam_attendance', { address: '' }],
  ] as const
  for (const [table, blank] of blanks) {
    await tx
      .updateTable(table)
      .set(blank)
      .where('user_id', '=', userId)
      .where('assignment_id', 'in', assignments)
      .execute()
  }
}

/** Work without its source can be neither rejudged nor compared, and a mark without its name is nobody's. */
export async function requireNoWorkOnRecord({ clock }: JudgeContext, tx: JudgeTx, userId: string): Promise<void> {
  if (await hasCourseWork(tx, userId, clock.now() - COURSE_RECORD_MS)) throw new Refusal('account_has_course_work')
  if (await hasRunInOpenContest(tx, userId, clock.now() - CONTEST_REVIEW_MS)) throw new Refusal('account_competing')
}

/** Verdicts stay, so that no scoreboard, gradebook or problem's count changes. So do problems, contests and courses. */
export async function eraseJudgeData(judge: JudgeContext, person: Departed, { signal, isLast }: Pass): Promise<void> {
  const { db } = judge
  const { id } = person

  async function each<Row extends { id: string }>(
    select: (db: JudgeContext['db']['primary'], userId: string, after: string, limit: number) => Promise<Row[]>,
    work: (tx: JudgeTx, row: Row) => Promise<void>,
  ): Promise<void> {
    for await (const rows of walkSlices((after) => select(db.primary, id, after, SLICE_ROWS), idOf, signal)) {
      await db.transaction(async (tx) => {
        for (const row of rows) await work(tx, row)
      })
    }
  }

  await each(selectEntries, (tx, entry) => renameEntrant(judge, tx, person, entry))
  await each(selectCourseIds, async (tx, course) => {
    await renameMember(judge, tx, id, course.id)
    await eraseNotes(tx, id, course.id)
  })
  await each(selectQuestions, (tx, question) => eraseQuestion(tx, question.id))
  await each(selectOwnSubmissions, (tx, submission) => eraseSource(tx, submission.id, isLast))
  await deleteAllOf(db, signal, ['runs', 'author_id', 'id'], id)
  await deleteAllOf(db, signal, ['contest_staff', 'user_id', 'contest_id'], id)
  await deleteAllOf(db, signal, ['contest_read_marks', 'user_id', 'contest_id'], id)
  await deleteAllOf(db, signal, ['course_accounts', 'user_id', 'user_id'], id)
}
