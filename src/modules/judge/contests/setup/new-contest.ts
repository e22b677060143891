import { foldForSearch } from '../../../../platform/db/search.ts'
import type { JudgeContext } from '../../context.ts'
import type { ContestRow } from './tables.ts'

export function newContestRow(
  { newId, clock }: Pick<JudgeContext, 'newId' | 'clock'>,
  given: Pick<ContestRow, 'title' | 'starts_at' | 'ends_at'> & Partial<ContestRow>,
): ContestRow {
  return {
    ...{ id: newId(), owner_id: null, external_id: null, import_key: null, description: '' },
    ...{ rules: 'icpc', ioi_scoring: 'best_subtask', penalty_minutes: 20, free_verdicts: '["CE"]', languages: null },
    ...{ entry: 'public', invitation_code: null, is_published: 0, max_team_size: 1, opens_for_practice: 1 },
    ...{ freezes_at: null, thawed_at: null, finalized_at: null },
    ...{ gold_medals: 0, silver_medals: 0, bronze_medals: 0, board_epoch: 0, created_at: clock.now() },
    search_text: foldForSearch(given.title),
    ...given,
  }
}
