import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export type SimilarityTables = Record<never, never>

export const placements: Placements<SimilarityTables> = {}

export const migrations: Migration[] = []
