import type { ModuleSchema } from '../../platform/platform.ts'
import * as delivery from './delivery/tables.ts'
import * as graph from './graph/tables.ts'
import * as posts from './posts/tables.ts'

export type FeedTables = posts.PostTables & graph.GraphTables & delivery.DeliveryTables

const AREAS = [posts, graph, delivery]

export const feedSchema: ModuleSchema = {
  name: 'feed',
  migrations: AREAS.flatMap((area) => area.migrations),
  placements: Object.assign({}, ...AREAS.map((area) => area.placements)),
}
