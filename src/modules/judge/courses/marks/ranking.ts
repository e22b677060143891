import { Refusal } from '../../../../contracts/errors.ts'
import type {
  CoursePlace,
  CourseRanking,
  CourseRankingQuery,
  CourseRankingSettings,
} from '../../../../contracts/judge/courses/marks.ts'
import { cursorAfter, offsetCursor } from '../../../../platform/paging.ts'
import type { RankedRow } from '../../../../platform/sorted-sets/sorted-sets.ts'
import type { JudgeContext } from '../../context.ts'
import { type Ladders, withSpareSets } from '../../ladders.ts'
import { idOfTieKey } from '../../scoring/index.ts'
import { type CourseAccess, holdsRole, requireUnarchived } from '../access.ts'
import { readBoard, saveBoardSettings } from './board-store.ts'
import { isRanked } from './hooks.ts'
import { type CourseLadder, createCourseLadders, ladderOf, memberOf, pointsOf } from './ladders.ts'
import { readSheets } from './marking.ts'
import { selectClasses } from './store.ts'
import { naturally, readStudents, requireKnownClass } from './students.ts'

export type ReadRanking = (access: CourseAccess, query: CourseRankingQuery) => Promise<CourseRanking>

/** The sets give the order and the totals. Who is shown, and what of them, comes from the database. */
async function readRanking(
  judge: JudgeContext,
  ladders: Ladders<CourseLadder>,
  access: CourseAccess,
  { class_id, cursor, limit }: CourseRankingQuery,
): Promise<CourseRanking> {
  const { course, member, viewer, nowMs } = access
  const isStaff = holdsRole(access, 'assistant')
  if (!isStaff && !course.shows_ranking) throw new Refusal('course_ranking_hidden')
  const db = judge.db.primary
  const offset = offsetCursor(cursor)
  const board = await readBoard(db, course.id)
  const isKeptToClass = board.is_by_class === 1 && !isStaff
  const classes = (await selectClasses(db, course.id)).filter(({ id }) => !isKeptToClass || id === member?.class_id)
  requireKnownClass(classes, class_id)
  const classId = isKeptToClass ? (member?.class_id ?? null) : class_id
  const sheets = (await readSheets(db, course.id)).filter(
    ({ assignment }) => isRanked(assignment) && assignment.opens_at <= nowMs,
  )
  const ladder = ladderOf(board, sheets, classId)

  const { size, rows } = await ladders.page(ladder, board.version, offset, limit)
  const listed = rows.find((row) => idOfTieKey(row.member) === viewer.id)
  const [own] =
    !listed && member?.role === 'student' ? await ladders.find(ladder, board.version, [memberOf(member)]) : [listed]
  const userIds = [viewer.id, ...rows.map((row) => idOfTieKey(row.member))]
  const students = new Map((await readStudents(judge, course.id, { userIds, classId })).map((each) => [each.id, each]))

  function present({ member: key, position, rank, score }: RankedRow): CoursePlace | undefined {
    const student = students.get(idOfTieKey(key))
    const is_me = student?.id === viewer.id
    const points = isStaff || is_me || board.shows_points ? pointsOf(score) : null
    if (!student) return undefined
    const username = isStaff || is_me ? student.username : null
    return { position, rank, name: student.name, username, class_name: student.class_name, points, is_me }
  }
  return {
    items: rows.flatMap((row) => present(row) ?? []),
    next_cursor: cursorAfter(offset, limit, size),
    total_count: size,
    me: (own && present(own)) ?? null,
    classes: classes.sort((a, b) => naturally(a.name, b.name)),
    settings: { shows_points: board.shows_points === 1, is_by_class: board.is_by_class === 1 },
  }
}

export function createRankingReader(judge: JudgeContext): ReadRanking {
  return withSpareSets(judge, (sets): ReadRanking => {
    const ladders = createCourseLadders(judge, sets)
    return (access, query) => readRanking(judge, ladders, access, query)
  })
}

export async function setRankingSettings(
  judge: JudgeContext,
  { course, viewer }: CourseAccess,
  { shows_points, is_by_class }: CourseRankingSettings,
): Promise<void> {
  await judge.db.transaction(async (tx) => {
    await requireUnarchived(tx, course.id)
    if (shows_points && !(await readBoard(tx, course.id)).shows_points) {
      await judge.audit.record(tx, viewer, 'judge.course-show-points', course.title, '')
    }
    await saveBoardSettings(tx, course.id, { shows_points: shows_points ? 1 : 0, is_by_class: is_by_class ? 1 : 0 })
    await judge.courseTopics.members.publishOnCommit(tx, course.id, { kind: 'marks' })
  })
}
