import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

export type MarkTables = Record<never, never>

export const placements: Placements<MarkTables> = {}

export const migrations: Migration[] = []
