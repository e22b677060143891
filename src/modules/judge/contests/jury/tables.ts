import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

export type JuryTables = Record<never, never>

export const placements: Placements<JuryTables> = {}

export const migrations: Migration[] = []
