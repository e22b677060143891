import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

export type BoardTables = Record<never, never>

export const placements: Placements<BoardTables> = {}

export const migrations: Migration[] = []
