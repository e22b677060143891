import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export type TransferTables = Record<never, never>

export const placements: Placements<TransferTables> = {}

export const migrations: Migration[] = []
