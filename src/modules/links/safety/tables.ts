import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export type SafetyTables = Record<never, never>

export const placements: Placements<SafetyTables> = {}

export const migrations: Migration[] = []
