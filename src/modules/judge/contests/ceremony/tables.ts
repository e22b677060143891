import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

export type CeremonyTables = Record<never, never>

export const placements: Placements<CeremonyTables> = {}

export const migrations: Migration[] = []
