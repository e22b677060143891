import { toTime, toTimeOrNull } from '../../../../contracts/common.ts'
import type { Contest, ContestSummary } from '../../../../contracts/judge/contests/contests.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { type ContestAccess, requireContest } from '../access.ts'
import { isFrozenAt, phaseOf } from '../phases.ts'
import { renderDescription } from './description.ts'

export function toContestSummary({ contest, role, entrant, nowMs }: ContestAccess): ContestSummary {
  return {
    id: contest.id,
    title: contest.title,
    rules: contest.rules,
    entry: contest.entry,
    is_published: contest.is_published === 1,
    phase: phaseOf(contest, nowMs),
    starts_at: toTime(contest.starts_at),
    ends_at: toTime(contest.ends_at),
    freezes_at: toTimeOrNull(contest.freezes_at),
    is_frozen: isFrozenAt(contest, nowMs),
    thawed_at: toTimeOrNull(contest.thawed_at),
    finalized_at: toTimeOrNull(contest.finalized_at),
    my_role: role ?? null,
    my_entrant: entrant
      ? { id: entrant.id, name: entrant.name, is_disqualified: entrant.disqualified_at !== null }
      : null,
  }
}

export async function showContest(judge: JudgeContext, viewer: User | undefined, id: string): Promise<Contest> {
  const access = await requireContest(judge, viewer, id)
  const { contest } = access
  const description_html = await renderDescription(judge, contest.description)
  // Read after the rendering, which may have waited, so that the phase and the clock agree and are fresh.
  const nowMs = judge.clock.now()
  return {
    ...toContestSummary({ ...access, nowMs }),
    description: contest.description,
    description_html,
    ioi_scoring: contest.ioi_scoring,
    penalty_minutes: contest.penalty_minutes,
    languages: contest.languages === null ? null : JSON.parse(contest.languages),
    max_team_size: contest.max_team_size,
    opens_for_practice: contest.opens_for_practice === 1,
    medals: { gold: contest.gold_medals, silver: contest.silver_medals, bronze: contest.bronze_medals },
    is_imported: contest.import_key !== null,
    server_time: toTime(nowMs),
  }
}
