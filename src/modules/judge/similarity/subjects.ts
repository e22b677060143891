import type { SelectQueryBuilder } from 'kysely'
import type { PairSide, SimilarPair } from '../../../contracts/judge/similarity.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { contains } from '../../../platform/db/search.ts'
import type { User } from '../../accounts/index.ts'
import { requireStaff } from '../contests/access.ts'
import { findEntrants } from '../contests/jury/store.ts'
import { selectContestProblems } from '../contests/store.ts'
import type { JudgeContext } from '../context.ts'
import { requireAssignment } from '../courses/access.ts'
import { isRecalled } from '../problems/access.ts'
import { loadProblems } from '../submissions/lists.ts'
import type { JudgeTables } from '../tables.ts'
import type { SubjectKind } from './tables.ts'

type Db = Sql<JudgeTables>

export type Author = PairSide['author']
export type AuthorIds = SelectQueryBuilder<JudgeTables, never, { id: string }>

/** An assignment or a contest, as one of its staff sees it. */
export interface Subject {
  kind: SubjectKind
  id: string
  title: string
  viewer: User
  problems: SimilarPair['problem'][]
  loadAuthors(ids: string[]): Promise<Map<string, Author>>
  authorsNamed(text: string): AuthorIds
}

async function selectProblemNames(db: Db, assignmentId: string): Promise<Subject['problems']> {
  const rows = await db
    .selectFrom('assignment_problems as placed')
    .leftJoin('problems', (join) =>
      join
        .onRef('problems.id', '=', 'placed.problem_id')
        .on((eb) => eb('is_borrowed', '=', 0).or('problems.visibility', '=', 'public')),
    )
    .select(['placed.id', 'label', 'problems.title', 'problems.titles'])
    .where('assignment_id', '=', assignmentId)
    .orderBy('position')
    .execute()
  return rows.map((row) => ({ ...row, title: row.title ?? '', titles: JSON.parse(row.titles ?? '{}') }))
}

async function readContestProblemNames(judge: JudgeContext, contestId: string): Promise<Subject['problems']> {
  const places = await selectContestProblems(judge.db.primary, contestId)
  const problems = await loadProblems(
    judge,
    places.flatMap(({ problem_id }) => problem_id ?? []),
  )
  return places.map(({ id, label, title, problem_id, ...loan }) => {
    const problem = problems.get(problem_id ?? '')
    return { id, label, title, titles: problem && !isRecalled(loan, problem) ? JSON.parse(problem.titles) : {} }
  })
}

async function openAssignment(judge: JudgeContext, viewer: User, id: string): Promise<Subject> {
  const db = judge.db.primary
  const { course, assignment } = await requireAssignment(judge, viewer, id, 'assistant')
  const members = db.selectFrom('course_members').where('course_id', '=', course.id)
  return {
    ...{ kind: 'assignment', id, viewer, title: `${course.title}: ${assignment.title}` },
    problems: await selectProblemNames(db, id),
    async loadAuthors(ids) {
      const listed = await members.select(['user_id', 'name']).where('user_id', 'in', ids).execute()
      const names = new Map(listed.map(({ user_id, name }) => [user_id, name]))
      const users = [...(await judge.directory.load(ids)).values()]
      return new Map(
        users.map(({ id, username, displayName }) => [id, { id, username, name: names.get(id) ?? displayName }]),
      )
    },
    authorsNamed: (text) => members.select('user_id as id').where(contains('search_text', text)) as AuthorIds,
  }
}

async function openContest(judge: JudgeContext, viewer: User, id: string): Promise<Subject> {
  const db = judge.db.primary
  const { contest } = await requireStaff(judge, viewer, id, 'judge')
  const entrants = db.selectFrom('contest_entrants').where('contest_id', '=', id)
  return {
    ...{ kind: 'contest', id, viewer, title: contest.title },
    problems: await readContestProblemNames(judge, id),
    async loadAuthors(ids) {
      const found = [...(await findEntrants(db, ids)).values()]
      return new Map(found.map(({ id, name }) => [id, { id, name, username: null }]))
    },
    authorsNamed: (text) => entrants.select('id').where(contains('search_text', text)) as AuthorIds,
  }
}

/** The way in for every route: a course's teachers and assistants, or a contest's judges and organisers. */
export function requireSubject(judge: JudgeContext, viewer: User, kind: SubjectKind, id: string): Promise<Subject> {
  return (kind === 'assignment' ? openAssignment : openContest)(judge, viewer, id)
}
