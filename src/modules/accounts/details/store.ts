import type { SchoolDetails } from '../../../contracts/accounts.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { foldForSearch } from '../../../platform/db/search.ts'
import type { AccountTables } from '../tables.ts'

type Db = Sql<AccountTables>

const COLUMNS = ['real_name', 'college', 'major', 'class_name', 'year'] as const
const NONE: SchoolDetails = { real_name: '', college: '', major: '', class_name: '', year: '' }

/** Replaces them all. */
export async function putSchoolDetails(db: Db, userId: string, details: SchoolDetails): Promise<void> {
  const row = { ...details, search_text: foldForSearch(COLUMNS.map((column) => details[column]).join(' ')) }
  await db
    .insertInto('school_details')
    .values({ ...row, user_id: userId })
    .onConflict((c) => c.column('user_id').doUpdateSet(row))
    .execute()
}

/** One query. Those of someone who gave none are empty. */
export async function loadSchoolDetails(db: Db, userIds: string[]): Promise<(userId: string) => SchoolDetails> {
  const query = db.selectFrom('school_details').select(['user_id', ...COLUMNS])
  const rows = userIds.length === 0 ? [] : await query.where('user_id', 'in', userIds).execute()
  const byUser = new Map(rows.map(({ user_id, ...details }) => [user_id, details]))
  return (userId) => byUser.get(userId) ?? NONE
}
