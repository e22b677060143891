import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export type LeverageTables = Record<never, never>

export const placements: Placements<LeverageTables> = {}

export const migrations: Migration[] = []
