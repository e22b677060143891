import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

export type ExamTables = Record<never, never>

export const placements: Placements<ExamTables> = {}

export const migrations: Migration[] = []
