import type { Sql } from '../../../platform/db/database.ts'
import type { DomainTables } from '../domains/tables.ts'
import type { LimitTables } from '../limits/tables.ts'
import type { ImportRow, TransferTables } from '../transfer/tables.ts'

export type OwnerTables = DomainTables & LimitTables & TransferTables
type Db = Sql<OwnerTables>

export type OwnImport = Pick<ImportRow, 'id' | 'file_name' | 'state' | 'imported' | 'created_at'>

export function selectImports(db: Db, ownerId: string, after: string): Promise<OwnImport[]> {
  const imports = db.selectFrom('link_imports').select(['id', 'file_name', 'state', 'imported', 'created_at'])
  return imports.where('owner_id', '=', ownerId).where('id', '>', after).orderBy('id').limit(100).execute()
}

export async function passDomain(db: Db, id: string, ownerId: string): Promise<void> {
  await db.updateTable('link_domains').set({ owner_id: ownerId }).where('id', '=', id).execute()
}
