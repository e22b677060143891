import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { CourseBoardRow } from './tables.ts'

type Db = Sql<JudgeTables>
type BoardSettings = Pick<CourseBoardRow, 'shows_points' | 'is_by_class'>

function newBoard(course_id: string): CourseBoardRow {
  return { course_id, version: 0, epoch: 0, shows_points: 0, is_by_class: 0 }
}

export async function readBoard(db: Db, courseId: string): Promise<CourseBoardRow> {
  const boards = db.selectFrom('course_boards').selectAll()
  return (await boards.where('course_id', '=', courseId).executeTakeFirst()) ?? newBoard(courseId)
}

/** The row stays locked until the commit, so whoever sees a number sees the changes of every earlier one. */
export function advanceBoard(db: Db, courseId: string, counter: 'version' | 'epoch'): Promise<CourseBoardRow> {
  return db
    .insertInto('course_boards')
    .values({ ...newBoard(courseId), [counter]: 1 })
    .onConflict((c) =>
      c.column('course_id').doUpdateSet((eb) => ({ [counter]: eb(`course_boards.${counter}`, '+', 1) })),
    )
    .returningAll()
    .executeTakeFirstOrThrow()
}

export async function saveBoardSettings(db: Db, courseId: string, settings: BoardSettings): Promise<void> {
  await db
    .insertInto('course_boards')
    .values({ ...newBoard(courseId), ...settings })
    .onConflict((c) => c.column('course_id').doUpdateSet(settings))
    .execute()
}

export async function noteChanges(db: Db, course_id: string, userIds: string[], version: number): Promise<void> {
  await db
    .insertInto('course_board_changes')
    .values(userIds.map((user_id) => ({ course_id, user_id, version })))
    .onConflict((c) => c.columns(['course_id', 'user_id']).doUpdateSet({ version }))
    .execute()
}

export async function selectChangedAfter(db: Db, courseId: string, version: number): Promise<Set<string>> {
  const changes = db.selectFrom('course_board_changes').select('user_id').where('course_id', '=', courseId)
  return new Set((await changes.where('version', '>', version).execute()).map(({ user_id }) => user_id))
}
