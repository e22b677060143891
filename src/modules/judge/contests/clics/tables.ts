import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

export type ClicsTables = Record<never, never>

export const placements: Placements<ClicsTables> = {}

export const migrations: Migration[] = []
