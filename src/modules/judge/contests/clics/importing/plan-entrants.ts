import { setImmediate as nextTurn } from 'node:timers/promises'
import { MAX_ENTRANTS, MAX_GROUPS, MAX_GROUPS_PER_ENTRANT } from '../../../../../contracts/judge/contests/contests.ts'
import { newEntrantRow, searchTextOf } from '../../entrants/new-entrants.ts'
import type { EntrantRow, EntrantTables, GroupRow, OrganisationRow } from '../../entrants/tables.ts'
import { badFeed } from './feed-lines.ts'
import type { Maker } from './plan-contest.ts'
import type { Feed } from './read-feed.ts'

const ROWS_PER_TURN = 500

/** Each by its id in the feed. */
export interface EntrantPlan {
  groups: Map<string, GroupRow>
  organisations: Map<string, OrganisationRow>
  entrants: Map<string, EntrantRow>
  memberships: EntrantTables['contest_group_entrants'][]
}

/** Lets other work run between slices of a long loop. */
export async function* inTurns<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let count = 0
  for (const item of items) {
    if (++count % ROWS_PER_TURN === 0) await nextTurn()
    yield item
  }
}

export async function planEntrants(maker: Maker, { objects }: Feed, contest_id: string): Promise<EntrantPlan> {
  const plan: EntrantPlan = { groups: new Map(), organisations: new Map(), entrants: new Map(), memberships: [] }
  const { groups, organisations, entrants, memberships } = plan

  for (const { id, name, line } of objects.groups.values()) {
    if (groups.size === MAX_GROUPS) throw badFeed(line, `a contest may have at most ${MAX_GROUPS} groups`)
    groups.set(id, { id: maker.newId(), contest_id, external_id: id, name: name ?? id })
  }
  for await (const { id, name, formal_name = null, country, line } of inTurns(objects.organizations.values())) {
    if (organisations.size === MAX_ENTRANTS) throw badFeed(line, `there are more than ${MAX_ENTRANTS} organizations`)
    organisations.set(id, {
      ...{ id: maker.newId(), contest_id, external_id: id, name: name ?? formal_name ?? id, formal_name },
      country: country && /^[A-Z]{3}$/.test(country) ? country : null,
    })
  }
  for await (const team of inTurns(objects.teams.values())) {
    if (entrants.size === MAX_ENTRANTS) throw badFeed(team.line, `a contest may have at most ${MAX_ENTRANTS} teams`)
    const ownGroups = [...new Set(team.group_ids)].flatMap((id) => groups.get(id) ?? [])
    if (ownGroups.length > MAX_GROUPS_PER_ENTRANT) {
      throw badFeed(team.line, `team ${team.id} is in more than ${MAX_GROUPS_PER_ENTRANT} groups`)
    }
    const name = team.display_name ?? team.name ?? team.id
    const organisation = organisations.get(team.organization_id ?? '')
    // Version 2020-03 hides groups, and later ones teams.
    const isHidden = team.hidden ?? team.group_ids?.some((id) => objects.groups.get(id)?.hidden)
    const row = newEntrantRow(maker, {
      ...{ contest_id, external_id: team.id, icpc_id: team.icpc_id ?? null, name },
      ...{ organisation_id: organisation?.id ?? null, search_text: searchTextOf(name, organisation?.name) },
      ...{ is_official: team.unofficial ? 0 : 1, is_hidden: isHidden && !team.unofficial ? 1 : 0 },
    })
    entrants.set(team.id, row)
    memberships.push(...ownGroups.map(({ id }) => ({ entrant_id: row.id, group_id: id })))
  }
  return plan
}
