import { setImmediate as nextTurn } from 'node:timers/promises'
import type { ClicsCollection } from '../../../../../contracts/judge/contests/clics-api.ts'
import type { Sql } from '../../../../../platform/db/database.ts'
import type { JudgeTables } from '../../../tables.ts'
import type { Clics, View } from '../view.ts'
import { readAwards } from './awards.ts'
import { readLanguages, readProblems, toJudgementTypes } from './configuration.ts'
import { toClarification, toGroup, toJudgement, toOrganisation, toSubmission, toTeam } from './present.ts'
import {
  type Choice,
  findRowId,
  type NamedTable,
  SLICE_ROWS,
  selectClarifications,
  selectGroups,
  selectOrganisations,
  selectRuns,
  selectTeams,
} from './store.ts'

export interface Shown {
  id: string
}

export interface Collection {
  all(clics: Clics, view: View): AsyncGenerator<Shown[]>
  find(clics: Clics, view: View, id: string): Promise<Shown | undefined>
}

export interface StoredCollection extends Collection {
  /** By row id. A row that is gone is left out, and one that the view does not hold is null. */
  load(clics: Clics, view: View, ids: string[]): Promise<Map<string, Shown | null>>
}

/** Reads slice after slice, and lets other work run in between. */
export async function* inSlices<Row>(select: (after: Row | undefined) => Promise<Row[]>): AsyncGenerator<Row[]> {
  for (let after: Row | undefined; ; await nextTurn()) {
    const rows = await select(after)
    yield rows
    after = rows[SLICE_ROWS - 1]
    if (!after) return
  }
}

function listed(read: (clics: Clics, view: View) => Promise<Shown[]>): Collection {
  return {
    async *all(clics, view) {
      yield await read(clics, view)
    },
    find: async (clics, view, id) => (await read(clics, view)).find((each) => each.id === id),
  }
}

function stored<Row extends { id: string }>(
  table: NamedTable,
  select: (db: Sql<JudgeTables>, choice: Choice<NoInfer<Row>>) => Promise<Row[]>,
  present: (view: View, row: Row) => Shown | null,
): StoredCollection {
  const load: StoredCollection['load'] = async ({ db }, view, ids) =>
    new Map((await select(db.primary, { ids })).map((row) => [row.id, present(view, row)]))
  return {
    load,
    async *all({ db }, view) {
      for await (const rows of inSlices<Row>((after) => select(db.primary, { contestId: view.contest.id, after }))) {
        yield rows.flatMap((row) => present(view, row) ?? [])
      }
    },
    async find(clics, view, name) {
      const id = await findRowId(clics.db.primary, table, view.contest.id, name)
      return (id && (await load(clics, view, [id])).get(id)) || undefined
    },
  }
}

export const COLLECTIONS = {
  'judgement-types': listed(async (_clics, { contest }) => toJudgementTypes(contest)),
  languages: listed(readLanguages),
  problems: listed(readProblems),
  groups: stored('contest_groups', selectGroups, toGroup),
  organizations: stored('contest_organisations', selectOrganisations, toOrganisation),
  teams: stored('contest_entrants', selectTeams, toTeam),
  submissions: stored('contest_runs', selectRuns, toSubmission),
  judgements: stored('contest_runs', selectRuns, toJudgement),
  clarifications: stored('contest_clarifications', selectClarifications, toClarification),
  awards: listed(readAwards),
} satisfies Record<ClicsCollection, Collection>
