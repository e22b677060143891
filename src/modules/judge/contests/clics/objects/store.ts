import { sql } from 'kysely'
import type { Sql } from '../../../../../platform/db/database.ts'
import type { JudgeTables } from '../../../tables.ts'
import type { ContestRunRow } from '../../competing/tables.ts'
import type { ClarificationRow } from '../../desk/tables.ts'
import type { EntrantRow, GroupRow, OrganisationRow } from '../../entrants/tables.ts'

type Db = Sql<JudgeTables>

export const SLICE_ROWS = 200
const MAX_LANGUAGES = 100

/** Certain rows, or the slice of a contest's rows that follows one. */
export type Choice<Place> = { ids: string[] } | { contestId: string; after: Place | undefined }
type ById = Choice<{ id: string }>

export type NamedTable =
  'contest_groups' | 'contest_organisations' | 'contest_entrants' | 'contest_runs' | 'contest_clarifications'

/** The id of the row that the API calls this. */
export async function findRowId(
  db: Db,
  table: NamedTable,
  contestId: string,
  name: string,
): Promise<string | undefined> {
  const rows = db.selectFrom(table).select(['id', 'contest_id', 'external_id'])
  const imported = await rows.where('contest_id', '=', contestId).where('external_id', '=', name).executeTakeFirst()
  const row = imported ?? (await rows.where('id', '=', name).executeTakeFirst())
  return row?.contest_id === contestId && (row.external_id ?? row.id) === name ? row.id : undefined
}

function selectNamed<Row>(db: Db, table: NamedTable, choice: ById): Promise<Row[]> {
  const rows = db.selectFrom(table).selectAll().$castTo<Row>()
  if ('ids' in choice) return rows.where('id', 'in', choice.ids).execute()
  const later = rows.where('contest_id', '=', choice.contestId).where('id', '>', choice.after?.id ?? '')
  return later.orderBy('id').limit(SLICE_ROWS).execute()
}

export function selectGroups(db: Db, choice: ById): Promise<GroupRow[]> {
  return selectNamed(db, 'contest_groups', choice)
}

export function selectOrganisations(db: Db, choice: ById): Promise<OrganisationRow[]> {
  return selectNamed(db, 'contest_organisations', choice)
}

/** For the rows that these refer to: what the API calls each. */
export async function selectNames(
  db: Db,
  table: NamedTable,
  ids: (string | null)[],
): Promise<Map<string | null, string>> {
  const wanted = [...new Set(ids)].filter((id) => id !== null)
  if (wanted.length === 0) return new Map()
  const rows = await db.selectFrom(table).select(['id', 'external_id']).where('id', 'in', wanted).execute()
  return new Map(rows.map(({ id, external_id }) => [id, external_id ?? id]))
}

export interface TeamFacts extends EntrantRow {
  organisation: string | null
  groups: string[]
}

export async function selectTeams(db: Db, choice: ById): Promise<TeamFacts[]> {
  const entrants = await selectNamed<EntrantRow>(db, 'contest_entrants', choice)
  if (entrants.length === 0) return []
  const organisationIds = entrants.map(({ organisation_id }) => organisation_id)
  const organisations = await selectNames(db, 'contest_organisations', organisationIds)
  const ids = entrants.map(({ id }) => id)
  const memberships = await db
    .selectFrom('contest_group_entrants')
    .innerJoin('contest_groups', 'contest_groups.id', 'group_id')
    .select((eb) => ['entrant_id', eb.fn.coalesce('external_id', 'group_id').as('name')])
    .where('entrant_id', 'in', ids)
    .orderBy('group_id')
    .execute()
  return entrants.map((entrant) => ({
    ...entrant,
    organisation: organisations.get(entrant.organisation_id) ?? null,
    groups: memberships.filter(({ entrant_id }) => entrant_id === entrant.id).map(({ name }) => name),
  }))
}

export interface RunFacts extends ContestRunRow, Pick<EntrantRow, 'is_hidden' | 'disqualified_at'> {
  team: string
  problem: string
  weight: number
}

export type RunPlace = Pick<ContestRunRow, 'submitted_at' | 'id'>

/** In the order in which they were sent. */
export async function selectRuns(
  db: Db,
  choice: Choice<RunPlace> | { entrantId: string; after: RunPlace | undefined },
): Promise<RunFacts[]> {
  const runs = db
    .selectFrom('contest_runs as run')
    .innerJoin('contest_entrants as entrant', 'entrant.id', 'run.entrant_id')
    .innerJoin('contest_problems as problem', 'problem.id', 'run.contest_problem_id')
    .selectAll('run')
    .select(['entrant.is_hidden', 'entrant.disqualified_at', 'problem.weight'])
    .select((eb) => eb.fn.coalesce('entrant.external_id', 'entrant.id').as('team'))
    .select((eb) => eb.fn.coalesce('problem.external_id', 'problem.id').as('problem'))
    .orderBy('run.submitted_at')
    .orderBy('run.id')
  if ('ids' in choice) return runs.where('run.id', 'in', choice.ids).execute()
  const { submitted_at, id } = choice.after ?? { submitted_at: Number.MIN_SAFE_INTEGER, id: '' }
  const own =
    'entrantId' in choice
      ? runs.where('run.entrant_id', '=', choice.entrantId)
      : runs.where('run.contest_id', '=', choice.contestId)
  return own.where(sql<boolean>`(run.submitted_at, run.id) > (${submitted_at}, ${id})`).limit(SLICE_ROWS).execute()
}

export interface ClarificationFacts extends ClarificationRow {
  from_team: string | null
  to_team: string | null
  question: string | null
  problem: string | null
}

export function selectClarifications(db: Db, choice: Choice<{ position: number }>): Promise<ClarificationFacts[]> {
  const messages = db
    .selectFrom('contest_clarifications as message')
    .leftJoin('contest_entrants as sender', 'sender.id', 'message.from_entrant_id')
    .leftJoin('contest_entrants as receiver', 'receiver.id', 'message.to_entrant_id')
    .leftJoin('contest_clarifications as question', 'question.id', 'message.reply_to_id')
    .leftJoin('contest_problems as problem', 'problem.id', 'message.contest_problem_id')
    .selectAll('message')
    .select((eb) => [
      eb.fn.coalesce('sender.external_id', 'sender.id').as('from_team'),
      eb.fn.coalesce('receiver.external_id', 'receiver.id').as('to_team'),
      eb.fn.coalesce('question.external_id', 'question.id').as('question'),
      eb.fn.coalesce('problem.external_id', 'problem.id').as('problem'),
    ])
    .orderBy('message.position')
  if ('ids' in choice) return messages.where('message.id', 'in', choice.ids).execute()
  const own = messages.where('message.contest_id', '=', choice.contestId)
  return own
    .where('message.position', '>', choice.after?.position ?? -1)
    .limit(SLICE_ROWS)
    .execute()
}

/** One step along the index for each language, however many runs there are. */
export async function selectUsedLanguages(db: Db, contestId: string): Promise<string[]> {
  const runs = db.selectFrom('contest_runs').select('language').where('contest_id', '=', contestId)
  const used: string[] = []
  while (used.length < MAX_LANGUAGES) {
    const later = runs.where('language', '>', used.at(-1) ?? '')
    const next = await later.orderBy('language').limit(1).executeTakeFirst()
    if (!next) break
    used.push(next.language)
  }
  return used
}

/** By place in the contest. A borrowed problem that has been hidden since has none. */
export function selectOutlines(db: Db, contestId: string): Promise<{ id: string; outline: string }[]> {
  return db
    .selectFrom('contest_problems as placed')
    .innerJoin('problems', 'problems.id', 'placed.problem_id')
    .innerJoin('problem_versions as versions', (join) =>
      join.onRef('versions.problem_id', '=', 'problems.id').onRef('versions.version', '=', 'problems.version'),
    )
    .select(['placed.id', 'versions.outline'])
    .where('placed.contest_id', '=', contestId)
    .where((eb) => eb('is_borrowed', '=', 0).or('problems.visibility', '=', 'public'))
    .execute()
}
