import { foldForSearch } from '../../../../platform/db/search.ts'
import type { JudgeContext } from '../../context.ts'
import type { EntrantRow } from './tables.ts'

export function searchTextOf(name: string, organisation = ''): string {
  return foldForSearch(`${name}\n${organisation}`)
}

export function newEntrantRow(
  { newId, clock }: Pick<JudgeContext, 'newId' | 'clock'>,
  given: Pick<EntrantRow, 'contest_id' | 'name'> & Partial<EntrantRow>,
): EntrantRow {
  return {
    ...{ id: newId(), external_id: null, icpc_id: null, search_text: searchTextOf(given.name), organisation_id: null },
    ...{ is_official: 1, is_hidden: 0, disqualified_at: null, room: '', seat: '', join_code: null },
    ...{ disqualification_reason: null, created_at: clock.now() },
    ...given,
  }
}
