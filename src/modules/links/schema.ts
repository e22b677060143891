import type { ModuleSchema } from '../../platform/platform.ts'
import * as changes from './changes/tables.ts'
import { CLICK_DATABASE, clickMigrations, clickPlacements } from './clicks/tables.ts'
import * as domains from './domains/tables.ts'
import * as limits from './limits/tables.ts'
import * as safety from './safety/tables.ts'
import * as links from './tables.ts'
import * as transfer from './transfer/tables.ts'

const AREAS = [links, domains, limits, safety, transfer, changes]

export const linksSchema: ModuleSchema = {
  name: 'links',
  migrations: AREAS.flatMap((area) => area.migrations),
  sideMigrations: { [CLICK_DATABASE]: clickMigrations },
  placements: Object.assign({}, ...AREAS.map((area) => area.placements), clickPlacements),
}
