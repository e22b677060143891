import { invalidFields } from '../../../../contracts/errors.ts'
import type { ContestChange } from '../../../../contracts/judge/contests/setup.ts'
import { foldForSearch } from '../../../../platform/db/search.ts'
import type { JudgeContext } from '../../context.ts'
import { LANGUAGES } from '../../languages/index.ts'
import { checkMarkdown } from './description.ts'
import type { ContestRow } from './tables.ts'

export type Columns = Partial<ContestRow>

export const USUAL_WEIGHTS = { icpc: 1, ioi: 100 }

const flag = (value: boolean | undefined) => (value === undefined ? undefined : Number(value))
const time = (value: string | null | undefined) => value && Date.parse(value)

/** Only of what was given. */
export function toColumns(given: ContestChange): Columns {
  const { medals, languages, ...plain } = given
  const columns = {
    ...plain,
    search_text: given.title && foldForSearch(given.title),
    starts_at: time(given.starts_at),
    ends_at: time(given.ends_at),
    freezes_at: time(given.freezes_at),
    is_published: flag(given.is_published),
    opens_for_practice: flag(given.opens_for_practice),
    languages: languages && JSON.stringify([...new Set(languages)]),
    gold_medals: medals?.gold,
    silver_medals: medals?.silver,
    bronze_medals: medals?.bronze,
  }
  return Object.fromEntries(Object.entries(columns).filter(([, value]) => value !== undefined))
}

/** A built-in language passes even where no worker has it yet, and so does one that the contest already allows. */
export async function checkLanguages(judge: JudgeContext, wanted: string[], before: string[]): Promise<void> {
  const known = new Set([...LANGUAGES.map(({ id }) => id), ...before])
  if (wanted.every((id) => known.has(id))) return
  const { working, waiting } = await judge.capacity()
  for (const { id } of [...working, ...waiting]) known.add(id)
  const index = wanted.findIndex((id) => !known.has(id))
  if (index >= 0)
    throw invalidFields({ field: `languages.${index}`, code: 'no_such_language', message: 'No such language' })
}

/** The checks that need the world outside the database, and so come before the transaction. */
export async function checkSettings(judge: JudgeContext, given: ContestChange, before?: ContestRow): Promise<void> {
  if (given.languages) await checkLanguages(judge, given.languages, JSON.parse(before?.languages ?? '[]'))
  await checkMarkdown(judge, 'description', given.description ?? '')
}
