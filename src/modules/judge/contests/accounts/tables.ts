import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

export type ContestAccountTables = Record<never, never>

export const placements: Placements<ContestAccountTables> = {}

export const migrations: Migration[] = []
