import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'
import * as accounts from './accounts/tables.ts'
import * as board from './board/tables.ts'
import * as clics from './clics/tables.ts'
import * as competing from './competing/tables.ts'
import * as desk from './desk/tables.ts'
import * as entrants from './entrants/tables.ts'
import * as jury from './jury/tables.ts'
import * as setup from './setup/tables.ts'

export type ContestTables = setup.SetupTables &
  entrants.EntrantTables &
  competing.ContestRunTables &
  accounts.ContestAccountTables &
  board.BoardTables &
  jury.JuryTables &
  desk.DeskTables &
  clics.ClicsTables

export const placements: Placements<ContestTables> = {
  ...setup.placements,
  ...entrants.placements,
  ...competing.placements,
  ...accounts.placements,
  ...board.placements,
  ...jury.placements,
  ...desk.placements,
  ...clics.placements,
}

export const migrations: Migration[] = [
  ...setup.migrations,
  ...entrants.migrations,
  ...competing.migrations,
  ...accounts.migrations,
  ...board.migrations,
  ...jury.migrations,
  ...desk.migrations,
  ...clics.migrations,
]
