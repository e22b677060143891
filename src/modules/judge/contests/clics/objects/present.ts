import { toTime } from '../../../../../contracts/common.ts'
import type { ClicsObject } from '../../../../../contracts/judge/contests/clics-api.ts'
import { roundPoints } from '../../../scoring/cells.ts'
import type { EntrantRow, GroupRow, OrganisationRow } from '../../entrants/tables.ts'
import { toRelativeTime } from '../times.ts'
import { clicsId, type View } from '../view.ts'
import { judgementTypeId, languageId } from './configuration.ts'
import type { ClarificationFacts, RunFacts, TeamFacts } from './store.ts'

/* Each gives null for a row that the view does not hold. */

type Standing = Pick<EntrantRow, 'is_hidden' | 'disqualified_at'>

function isOffTheBoard({ is_hidden, disqualified_at }: Standing): boolean {
  return is_hidden === 1 || disqualified_at !== null
}

export function showsTeam({ isJury, audience }: View, id: string, team: Standing): boolean {
  return isJury || id === audience.entrantId || !isOffTheBoard(team)
}

export function isHeld({ heldFromMs }: View, run: RunFacts): boolean {
  return heldFromMs !== null && run.submitted_at >= heldFromMs
}

export function toGroup(_view: View, group: GroupRow): ClicsObject<'groups'> {
  return { id: clicsId(group), name: group.name }
}

export function toOrganisation(_view: View, row: OrganisationRow): ClicsObject<'organizations'> {
  return { id: clicsId(row), name: row.name, formal_name: row.formal_name, country: row.country }
}

/** The standard knows no unranked team. An unofficial one is `hidden`, so that a tool's ranks and medals equal ours. */
export function toTeam(view: View, team: TeamFacts): ClicsObject<'teams'> | null {
  if (!showsTeam(view, team.id, team)) return null
  return {
    ...{ id: clicsId(team), icpc_id: team.icpc_id, name: team.name, label: clicsId(team) },
    ...{ organization_id: team.organisation, group_ids: team.groups },
    hidden: isOffTheBoard(team) || team.is_official === 0,
    ...(!isOffTheBoard(team) && team.is_official === 0 && { unofficial: true }),
  }
}

function showsRun(view: View, run: RunFacts): boolean {
  return view.seesProblems && run.is_ignored === 0 && showsTeam(view, run.entrant_id, run)
}

export function toSubmission(view: View, run: RunFacts): ClicsObject<'submissions'> | null {
  if (!showsRun(view, run)) return null
  const id = clicsId(run)
  const href = `contests/${run.contest_id}/submissions/${id}/files`
  return {
    ...{ id, language_id: languageId(run.language), problem_id: run.problem, team_id: run.team },
    ...{ time: toTime(run.submitted_at), contest_time: toRelativeTime(run.submitted_at - view.contest.starts_at) },
    entry_point: null,
    files: view.isJury && run.submission_id !== null ? [{ href, filename: 'files.zip', mime: 'application/zip' }] : [],
  }
}

function scoresOf(run: RunFacts): Pick<ClicsObject<'judgements'>, 'score' | 'subtask_scores'> {
  const shares = Object.entries<number>(JSON.parse(run.subtask_shares ?? '{}'))
  const points = shares.map(([name, share]) => [name, Number((share * run.weight).toFixed(8))])
  return {
    score: roundPoints((run.share ?? Number(run.verdict === 'AC')) * run.weight),
    ...(points.length > 0 && { subtask_scores: Object.fromEntries(points) }),
  }
}

/** A run has one judgement, under its own id, which a rejudge changes. A held one does not show even as begun. */
export function toJudgement(view: View, run: RunFacts): ClicsObject<'judgements'> | null {
  if (!showsRun(view, run) || isHeld(view, run) || run.verdict === null) return null
  const { starts_at, rules } = view.contest
  const judgedAt = Math.max(run.judged_at ?? 0, run.submitted_at)
  return {
    ...{ id: clicsId(run), submission_id: clicsId(run), judgement_type_id: judgementTypeId(run.verdict) },
    ...(rules === 'ioi' && scoresOf(run)),
    ...{ start_time: toTime(run.submitted_at), start_contest_time: toRelativeTime(run.submitted_at - starts_at) },
    ...{ end_time: toTime(judgedAt), end_contest_time: toRelativeTime(judgedAt - starts_at) },
  }
}

export function toClarification(view: View, message: ClarificationFacts): ClicsObject<'clarifications'> | null {
  const { isJury, entrantId, seesProblems, seesAnswers } = view.audience
  const { contest_problem_id, quoted_text, text, created_at } = message
  const party = message.from_entrant_id ?? message.to_entrant_id
  const isAnswer = message.reply_to_id !== null || quoted_text !== null
  const isForViewer = party === null ? seesAnswers || !isAnswer : party === entrantId
  if (!isJury && !(isForViewer && (seesProblems || contest_problem_id === null))) return null
  // Those who may not read the question get it as the jury chose to quote it.
  const seesQuestion = isJury || party !== null
  const quote = party === null && quoted_text ? `${quoted_text.replace(/^/gm, '> ')}\n\n` : ''
  return {
    ...{ id: clicsId(message), from_team_id: message.from_team, to_team_id: message.to_team },
    ...{ reply_to_id: seesQuestion ? message.question : null, problem_id: message.problem, text: quote + text },
    ...{ time: toTime(created_at), contest_time: toRelativeTime(created_at - view.contest.starts_at) },
  }
}
