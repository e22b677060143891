import { toTime } from '../../../../contracts/common.ts'
import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { ContestChange, NewContest } from '../../../../contracts/judge/contests/setup.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { requireStaff } from '../access.ts'
import { contestChanged } from '../changes.ts'
import { holdContest, updateContest } from '../store.ts'
import { scheduleEnding } from './ending.ts'
import { newContestRow } from './new-contest.ts'
import { setAllWeights } from './problem-store.ts'
import { type Columns, checkSettings, toColumns, USUAL_WEIGHTS } from './settings.ts'
import { hasRuns, insertContestIfFree } from './store.ts'
import type { ContestRow } from './tables.ts'
import { checkNewTimes, checkTimes, extendedTo, postponedTo, requireEndAhead } from './times.ts'

type Column = keyof ContestRow

const TIMES: Column[] = ['starts_at', 'ends_at', 'freezes_at']
const SCORING: Column[] = ['rules', 'ioi_scoring', 'penalty_minutes', 'starts_at', 'freezes_at']
const OPEN_WHEN_FINAL: Column[] = ['title', 'search_text', 'description', 'entry', 'opens_for_practice', 'is_published']

/** Returns its id. It starts as a draft. */
export async function createContest(judge: JudgeContext, owner: User, given: NewContest): Promise<string> {
  const times = { starts_at: Date.parse(given.starts_at), ends_at: Date.parse(given.ends_at) }
  const row = newContestRow(judge, { title: given.title, ...times, ...toColumns(given), owner_id: owner.id })
  checkTimes(row)
  requireEndAhead(row, judge.clock.now())
  await checkSettings(judge, given)
  await judge.db.transaction(async (tx) => {
    await insertContestIfFree(tx, row)
    await contestChanged(judge, tx, row.id, { rerank: false })
    await judge.audit.record(tx, owner, 'judge.contest-create', row.title)
  })
  return row.id
}

function checkChange(before: ContestRow, after: ContestRow, changed: Column[], isTried: boolean, nowMs: number): void {
  if (before.finalized_at !== null && changed.some((column) => !OPEN_WHEN_FINAL.includes(column))) {
    throw new Refusal('contest_finalized')
  }
  if (changed.some((column) => TIMES.includes(column))) checkNewTimes(before, after, isTried, nowMs)
  if (isTried && changed.includes('rules')) {
    throw invalidFields({ field: 'rules', code: 'fixed_by_runs', message: 'The rules are fixed once there are runs' })
  }
  if (!changed.includes('is_published') || before.import_key !== null) return
  if (after.is_published === 1) requireEndAhead(after, nowMs)
  else if (isTried) throw new Refusal('contest_has_runs', 'A contest that has runs cannot go back to being a draft')
}

/** For the audit log, such as `penalty_minutes: 20 → 10`. */
function summarise(before: ContestRow, after: ContestRow, changed: Column[]): string {
  const show = (column: Column, value: unknown): string =>
    value === null ? '–' : TIMES.includes(column) ? toTime(Number(value)) : String(value)
  return changed
    .filter((column) => column !== 'search_text' && column !== 'is_published')
    .map((column) =>
      column === 'description' ? column : `${column}: ${show(column, before[column])} → ${show(column, after[column])}`,
    )
    .join('; ')
}

/** What is sent as it already stands is no change, so a request can be repeated. */
async function applyChange(
  judge: JudgeContext,
  user: User,
  id: string,
  deed: 'change' | 'postpone' | 'extend',
  columnsFor: (held: ContestRow, nowMs: number) => Columns,
): Promise<void> {
  await judge.db.transaction(async (tx) => {
    const before = await holdContest(tx, id)
    if (!before) throw new Refusal('contest_not_found')
    const nowMs = judge.clock.now()
    const columns = columnsFor(before, nowMs)
    const after = { ...before, ...columns }
    const changed = (Object.keys(columns) as Column[]).filter((column) => after[column] !== before[column])
    if (changed.length === 0) return
    const touches = (...wanted: Column[]): boolean => changed.some((column) => wanted.includes(column))
    checkChange(before, after, changed, await hasRuns(tx, id), nowMs)

    // A contest that ended with no runs and is given new times must freeze again.
    await updateContest(tx, id, touches(...TIMES) ? { ...columns, thawed_at: null } : columns)
    if (touches('rules')) await setAllWeights(tx, id, USUAL_WEIGHTS[after.rules])
    if (touches('ends_at', 'is_published', 'opens_for_practice')) await scheduleEnding(judge, tx, after)
    await contestChanged(judge, tx, id, { rerank: touches(...SCORING) })

    const summary = summarise(before, after, changed)
    if (summary) await judge.audit.record(tx, user, `judge.contest-${deed}`, after.title, summary)
    if (touches('is_published')) {
      await judge.audit.record(tx, user, `judge.contest-${after.is_published ? 'publish' : 'unpublish'}`, after.title)
    }
  })
}

export async function changeContest(judge: JudgeContext, user: User, id: string, change: ContestChange): Promise<void> {
  const { contest } = await requireStaff(judge, user, id, 'organiser')
  await checkSettings(judge, change, contest)
  await applyChange(judge, user, id, 'change', () => toColumns(change))
}

export async function postponeContest(judge: JudgeContext, user: User, id: string, startsAt: string): Promise<void> {
  await requireStaff(judge, user, id, 'organiser')
  await applyChange(judge, user, id, 'postpone', (held) => postponedTo(held, Date.parse(startsAt)))
}

export async function extendContest(judge: JudgeContext, user: User, id: string, endsAt: string): Promise<void> {
  await requireStaff(judge, user, id, 'organiser')
  await applyChange(judge, user, id, 'extend', (held, nowMs) => extendedTo(held, Date.parse(endsAt), nowMs))
}
