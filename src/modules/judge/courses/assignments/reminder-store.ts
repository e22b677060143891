import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'

type Db = Sql<JudgeTables>

/** The published assignments for which someone's deadline, or someone's sitting, may fall in that time. */
export async function selectNearingIds(
  db: Db,
  { fromMs, toMs }: { fromMs: number; toMs: number },
  after: string,
  limit: number,
): Promise<string[]> {
  const rows = await db
    .selectFrom('assignments')
    .innerJoin('courses', 'courses.id', 'assignments.course_id')
    .select('assignments.id')
    .where('is_published', '=', 1)
    .where('courses.archived_at', 'is', null)
    .where('assignments.id', '>', after)
    .where((eb) =>
      eb.or([
        eb('is_exam', '=', 0).and(eb.between('assignments.due_at', fromMs, toMs)),
        eb('is_exam', '=', 1).and(eb.between('assignments.opens_at', fromMs, toMs)),
        eb.exists(
          eb
            .selectFrom('assignment_extensions as own')
            .select('own.user_id')
            .whereRef('own.assignment_id', '=', 'assignments.id')
            .where((own) => own.between('own.due_at', fromMs, toMs)),
        ),
        eb.exists(
          eb
            .selectFrom('exam_sittings as sitting')
            .select('sitting.class_id')
            .whereRef('sitting.assignment_id', '=', 'assignments.id')
            .where((sitting) => sitting.between('sitting.opens_at', fromMs, toMs)),
        ),
      ]),
    )
    .orderBy('assignments.id')
    .limit(limit)
    .execute()
  return rows.map(({ id }) => id)
}

/** Of these students, those who have solved that many of its problems. */
export async function selectFinished(
  db: Db,
  assignmentId: string,
  userIds: string[],
  count: number,
): Promise<string[]> {
  const rows = await db
    .selectFrom('assignment_tries')
    .select('user_id')
    .where('assignment_id', '=', assignmentId)
    .where('user_id', 'in', userIds)
    .where('verdict', '=', 'AC')
    .groupBy('user_id')
    .having(({ fn }) => fn.count<number>('assignment_problem_id').distinct(), '>=', count)
    .execute()
  return rows.map((row) => row.user_id)
}
