import type { ImportOutcome, ImportPreset } from '../../../contracts/links/import-fields.ts'
import { IMPORT_OUTCOMES } from '../../../contracts/links/import-fields.ts'
import type { ImportState } from '../../../contracts/links/transfer.ts'
import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export interface ImportRow extends Record<ImportOutcome, number> {
  id: string
  owner_id: string
  file_name: string
  preset: ImportPreset
  state: ImportState
  /** JSON: the names in the file's header. */
  column_names: string
  /** JSON: the `Plan`, once it has started. */
  plan: string | null
  row_count: number
  slice_count: number
  /** Moves on in the transaction that imports or undoes a slice, so each is done once, by whoever gets there. */
  next_slice: number
  imported_clicks: number
  created_at: number
  kept_until: number
  /** 0 once its slices are dropped. */
  is_kept: 0 | 1
}

/** The counts say which slices a filtered report must read. */
export interface SliceRow extends Record<ImportOutcome, number> {
  import_id: string
  position: number
  /** JSON: `TableRow[]`, until they are imported. */
  source: string | null
  /** JSON: `StoredEntry[]`, from then on. */
  report: string | null
}

export interface TransferTables {
  link_imports: ImportRow
  link_import_slices: SliceRow
}

export const placements: Placements<TransferTables> = { link_imports: 'unsharded', link_import_slices: 'unsharded' }

export const migrations: Migration[] = [
  {
    name: 'imports',
    oldestVersion: '0.1.0',
    async up({ schema }, { key }) {
      let imports = schema
        .createTable('link_imports')
        .addColumn('id', key, (c) => c.primaryKey())
        .addColumn('owner_id', key, (c) => c.notNull())
        .addColumn('file_name', 'text', (c) => c.notNull())
        .addColumn('preset', 'text', (c) => c.notNull())
        .addColumn('state', 'text', (c) => c.notNull())
        .addColumn('column_names', 'text', (c) => c.notNull())
        .addColumn('plan', 'text')
        .addColumn('row_count', 'integer', (c) => c.notNull())
        .addColumn('slice_count', 'integer', (c) => c.notNull())
        .addColumn('next_slice', 'integer', (c) => c.notNull())
        .addColumn('imported_clicks', 'double precision', (c) => c.notNull())
        .addColumn('created_at', 'bigint', (c) => c.notNull())
        .addColumn('kept_until', 'bigint', (c) => c.notNull())
        .addColumn('is_kept', 'smallint', (c) => c.notNull())
      let slices = schema
        .createTable('link_import_slices')
        .addColumn('import_id', key, (c) => c.notNull())
        .addColumn('position', 'integer', (c) => c.notNull())
      for (const outcome of IMPORT_OUTCOMES) {
        imports = imports.addColumn(outcome, 'integer', (c) => c.notNull())
        slices = slices.addColumn(outcome, 'integer', (c) => c.notNull())
      }
      await imports.execute()
      await slices
        .addColumn('source', 'text')
        .addColumn('report', 'text')
        .addPrimaryKeyConstraint('link_import_slices_pk', ['import_id', 'position'])
        .execute()
      await schema.createIndex('link_imports_by_owner').on('link_imports').columns(['owner_id', 'id']).execute()
      await schema.createIndex('link_imports_by_end').on('link_imports').columns(['is_kept', 'kept_until']).execute()
    },
  },
]
