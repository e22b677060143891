import { awardsBasis, readAwards } from '../objects/awards.ts'
import { COLLECTIONS, type Shown } from '../objects/collections.ts'
import { readLanguages, readProblems, toContest, toJudgementTypes, toState } from '../objects/configuration.ts'
import type { Clics, View } from '../view.ts'
import {
  allRuns,
  changedObjects,
  changedRuns,
  type Events,
  eventsOf,
  type FeedEvent,
  movedFreeze,
  readChanges,
  runsOfTeams,
} from './changes.ts'
import { type Cursor, digestOf, type Part } from './cursor.ts'

export interface CatchUp {
  events: Events
  /** Where a client stands once it has them all. */
  cursor: Cursor
  /** Their last is `end_of_updates`. */
  isEnd: boolean
}

/**
 * What brings a client from its cursor to the present, each object after those that it refers to. A new client's cursor
 * has no digests, so it gets everything. Objects are read as they are sent, so an event may come twice.
 */
export async function catchUp(clics: Clics, view: View, from: Cursor): Promise<CatchUp> {
  const { contest, audience } = view
  // Read after the view: all that came before a finalising is then among them.
  const changes = await readChanges(clics, contest.id, from.position)
  const [described, state] = [toContest(contest), toState(view)]
  const lists = {
    'judgement-types': toJudgementTypes(contest),
    languages: await readLanguages(clics, view),
    problems: await readProblems(clics, view),
  }
  const digests: Cursor['digests'] = {
    contest: digestOf(described),
    'judgement-types': digestOf(lists['judgement-types']),
    languages: digestOf(lists.languages),
    problems: digestOf(lists.problems),
    teams: digestOf({ own: audience.entrantId }),
    // All that runs and clarifications depend on, beside their own rows.
    timed: digestOf([
      contest.starts_at,
      state.started,
      audience,
      lists.problems.flatMap(({ max_score }) => max_score ?? []),
    ]),
    awards: digestOf(awardsBasis(view)),
    state: digestOf(state),
  }
  const differs = (part: Part): boolean => digests[part] !== from.digests[part]
  const isEnd = state.end_of_updates !== null

  /** Only a whole list says which of its objects are gone. */
  const replacement = (type: Part, objects: Shown[]): FeedEvent[] =>
    from.digests[type] === 0 ? eventsOf(type, objects) : [{ type, id: null, data: objects }]

  async function* whole(type: keyof typeof COLLECTIONS): Events {
    for await (const objects of COLLECTIONS[type].all(clics, view)) yield eventsOf(type, objects)
  }

  async function* events(): Events {
    if (differs('contest')) yield [{ type: 'contest', id: null, data: described }]
    if (differs('judgement-types')) yield eventsOf('judgement-types', lists['judgement-types'])
    if (differs('languages')) yield eventsOf('languages', lists.languages)

    const gone: FeedEvent[] = []
    if (differs('teams')) yield* whole('groups')
    yield* changedObjects(clics, view, 'groups', changes.of('group'), gone)
    if (differs('teams')) yield* whole('organizations')
    yield* changedObjects(clics, view, 'organizations', changes.of('organisation'), gone)
    if (differs('teams') || gone.length > 0) yield* whole('teams')
    yield* changedObjects(clics, view, 'teams', changes.of('entrant'), gone)

    // A tool takes runs only once the contest has started, and only until it is finalised.
    const underWay = { ...state, finalized: null, end_of_updates: null }
    if (differs('timed')) yield [{ type: 'state', id: null, data: underWay }]
    if (differs('problems')) yield replacement('problems', lists.problems)

    if (differs('timed')) yield* allRuns(clics, view)
    yield* runsOfTeams(clics, view, changes.of('entrant').keys())
    yield* changedRuns(clics, view, changes)
    yield* movedFreeze(clics, view, from.heldFromMs)
    if (differs('timed')) yield* whole('clarifications')
    yield* changedObjects(clics, view, 'clarifications', changes.of('clarification'), gone)
    if (differs('awards')) yield replacement('awards', await readAwards(clics, view))
    yield gone.toReversed()

    const isStateNew = differs('timed') ? state.finalized !== null : differs('state')
    if (isStateNew || isEnd) yield [{ type: 'state', id: null, data: state }]
  }

  return { events: events(), cursor: { position: changes.lastPosition, heldFromMs: view.heldFromMs, digests }, isEnd }
}
