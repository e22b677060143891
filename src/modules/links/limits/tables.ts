import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export type LimitTables = Record<never, never>

export const placements: Placements<LimitTables> = {}

export const migrations: Migration[] = []
