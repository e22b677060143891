import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export type DomainTables = Record<never, never>

export const placements: Placements<DomainTables> = {}

export const migrations: Migration[] = []
