import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { PageQuery } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { RejudgeEffect } from '../../../../contracts/judge/contests/jury-rejudges.ts'
import { badCursor } from '../../../../platform/paging.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { selectItems } from '../../rejudging/store.ts'
import { type ScoredRun, type ScoringRules, scoreRuns } from '../../scoring/index.ts'
import { readRuns } from '../board/rows.ts'
import { toScoredRun } from '../board/rules.ts'
import { readRules, readStandings } from '../board/standings.ts'
import { runResultOf } from '../competing/shares.ts'
import { compareStandings, type Rescoring } from './rank-changes.ts'
import { isSuperseded, type RejudgeAddress, requireRejudge } from './rejudges.ts'
import { findRuns } from './run-store.ts'
import { findCountingJudgings } from './store.ts'

const ITEMS_AT_ONCE = 500

/** By entrant, then by run: what applying the rejudge may change, as it would then be. */
async function readProposals(
  judge: JudgeContext,
  rules: ScoringRules,
  rejudgeId: string,
): Promise<Map<string, Map<string, ScoredRun>>> {
  const db = judge.db.primary
  const proposals = new Map<string, Map<string, ScoredRun>>()
  for (let after: string | undefined = ''; after !== undefined; await yieldToOthers()) {
    const items = await selectItems(db, rejudgeId, { outcome: undefined, after, limit: ITEMS_AT_ONCE })
    const ids = items.map((item) => item.submission_id)
    const [runs, counting] = await Promise.all([findRuns(db, ids), findCountingJudgings(db, ids)])
    for (const item of items) {
      const run = runs.get(item.submission_id)
      if (!run || item.verdict === null || item.verdict === 'JE' || isSuperseded(item, counting.get(run.id))) continue
      // Under IOI rules, the same verdict and score may come from other subtasks.
      if (rules.kind === 'icpc' && item.verdict === run.verdict) continue
      const own = proposals.get(run.entrant_id) ?? new Map<string, ScoredRun>()
      proposals.set(
        run.entrant_id,
        own.set(run.id, toScoredRun({ ...run, ...(await runResultOf(db, item.judging_id)) })),
      )
      await yieldToOthers()
    }
    after = ids[ITEMS_AT_ONCE - 1]
  }
  return proposals
}

/** Both sides come from one reading of an entrant's runs, so a verdict that arrives meanwhile is no difference. */
async function rescore(judge: JudgeContext, rules: ScoringRules, rejudgeId: string): Promise<Map<string, Rescoring>> {
  const rescorings = new Map<string, Rescoring>()
  for (const [entrantId, proposed] of await readProposals(judge, rules, rejudgeId)) {
    const runs = (await readRuns(judge.db.primary, [entrantId])).get(entrantId) ?? []
    const after = scoreRuns(
      rules,
      runs.map((run) => proposed.get(run.id) ?? run),
    )
    rescorings.set(entrantId, { before: scoreRuns(rules, runs), after })
    await yieldToOthers()
  }
  return rescorings
}

/** How the jury's scoreboard would change if the verdicts that have arrived were applied now. */
export async function previewEffect(
  judge: JudgeContext,
  user: User,
  at: RejudgeAddress,
  { cursor, limit }: PageQuery,
): Promise<RejudgeEffect> {
  const { contest, rejudge } = await requireRejudge(judge, user, at)
  if (cursor && !/^\d{1,9}$/.test(cursor)) throw badCursor()
  if (rejudge.state !== 'held') throw new Refusal('rejudge_closed')
  const rules = await readRules(judge, contest, 'jury')
  const rescorings = await rescore(judge, rules, rejudge.id)
  const standings = rescorings.size > 0 ? await readStandings(judge, contest, 'jury') : []
  const changes = await compareStandings(rules, standings, rescorings)
  const start = Number(cursor ?? 0)
  return {
    items: changes.slice(start, start + limit),
    next_cursor: start + limit < changes.length ? String(start + limit) : null,
    total_count: changes.length,
    rescored_count: changes.filter(({ is_rescored }) => is_rescored).length,
  }
}
