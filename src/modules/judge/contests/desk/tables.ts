import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

export type DeskTables = Record<never, never>

export const placements: Placements<DeskTables> = {}

export const migrations: Migration[] = []
