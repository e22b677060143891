import { createTokens } from '../../dist/modules/accounts/logins/tokens.js'
import { contestChanged } from '../../dist/modules/judge/contests/changes.js'
import { DAY_MS } from '../../dist/platform/clock.js'
import { deriveKey } from '../../dist/platform/config/secret.js'
import { insertAll, seedContest } from '../scoreboard/seed.js'

const RUNS_EACH = 20

/**
 * The scoreboard's contest, but not frozen and far from its end, so that every verdict changes the public board. It
 * gains a real problem that nobody has tried. Resolves to its id, and to a logged-in member for each entrant.
 */
export async function seedLiveContest(judge, { entrants, problemId, secret }, random) {
  const { id: contest_id } = await seedContest(judge, { entrants, runs: entrants * RUNS_EACH }, random)
  const now = Date.now()
  const people = await judge.db.transaction(async (tx) => {
    const rowsOf = (table) =>
      tx.selectFrom(table).select('id').where('contest_id', '=', contest_id).orderBy('id').execute()
    const members = (await rowsOf('contest_entrants')).map(({ id }) => ({
      contest_id,
      entrant_id: id,
      user_id: judge.newId(),
    }))
    const users = members.map(({ user_id }, number) => ({
      ...{ id: user_id, username: `team${number}`, username_key: `team${number}`, display_name: `Team ${number}` },
      ...{ search_text: `team${number} team ${number}`, role: 'user', created_at: now },
    }))
    const logins = users.map(({ id }) => ({ id, user_id: id, used_at: now, created_at: now, expires_at: now + DAY_MS }))
    const position = (await rowsOf('contest_problems')).length
    const problem = {
      id: judge.newId(),
      contest_id,
      problem_id: problemId,
      position,
      weight: 1,
      label: 'Z',
      title: 'Sum',
    }
    await insertAll(tx, 'users', users)
    await insertAll(tx, 'logins', logins)
    await insertAll(tx, 'contest_members', members)
    await insertAll(tx, 'contest_problems', [problem])
    await tx
      .updateTable('contests')
      .set({ freezes_at: null, ends_at: now + DAY_MS })
      .where('id', '=', contest_id)
      .execute()
    await contestChanged(judge, tx, contest_id, { rerank: true })
    return members
  })
  // Dated ahead, so that no token ends during a long run.
  const { sign } = createTokens({ now: () => now + DAY_MS }, (purpose) => deriveKey(secret, purpose))
  const logIn = async ({ user_id, entrant_id }) => ({
    ...{ userId: user_id, entrantId: entrant_id },
    ...{ accessToken: await sign('access', user_id, user_id), viewToken: await sign('view', user_id, user_id) },
  })
  return { contestId: contest_id, people: await Promise.all(people.map(logIn)) }
}
