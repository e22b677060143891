import { LRUCache } from 'lru-cache'
import { type Award, type Awards, MAX_LISTED_WINNERS } from '../../../../contracts/judge/contests/ceremony.ts'
import type { BoardView } from '../../../../contracts/judge/contests/scoreboard.ts'
import { MINUTE_MS } from '../../../../platform/clock.ts'
import type { JudgeContext } from '../../context.ts'
import type { ContestAccess } from '../access.ts'
import { readVersion } from '../board/place-store.ts'
import { requireSubject } from '../board/subject.ts'
import { isFrozenAt, phaseOf } from '../phases.ts'
import type { GivenAward } from './award-rules.ts'
import { readAwards } from './awards.ts'

const MAX_KEPT_LISTS = 20

export type ListAwards = (access: ContestAccess, view: BoardView) => Promise<Awards>

function toAward({ winners, ...name }: GivenAward): Award {
  return {
    ...name,
    winner_count: winners.length,
    winners: winners.slice(0, MAX_LISTED_WINNERS).map(({ id, rank, name: entrant, organisation, cells, ...row }) => ({
      ...{ id, rank, name: entrant, organisation, solved: row.solved, penalty: row.penalty, score: row.score },
      minute: cells.find(({ problem_id }) => problem_id === name.problem_id)?.solved_minute ?? null,
    })),
  }
}

/** Awards need the whole scoreboard, and a whole room asks at once, so each state of a contest is read only once. */
export function createAwardLists(judge: JudgeContext): ListAwards {
  const kept = new LRUCache<string, Promise<Award[]>>({ max: MAX_KEPT_LISTS, ttl: 10 * MINUTE_MS })
  return async (access, view) => {
    const { contest, nowMs } = access
    const { problems, groups } = await requireSubject(judge, access, { view })
    const about = { problems, groups, is_frozen: view === 'public' && isFrozenAt(contest, nowMs) }
    if (view === 'public' && phaseOf(contest, nowMs) !== 'ended') return { ...about, awards: [] }
    const version = await readVersion(judge.db.primary, contest.id)
    const key = JSON.stringify([{ ...contest, description: '' }, version, view, problems, groups])
    let reading = kept.get(key)
    if (!reading) {
      reading = readAwards(judge, contest, view).then((awards) => awards.map(toAward))
      kept.set(key, reading)
      reading.catch(() => kept.delete(key))
    }
    return { ...about, awards: await reading }
  }
}
