import type { ModuleSchema } from '../../platform/platform.ts'
import * as delivery from './delivery/tables.ts'
import * as graph from './graph/tables.ts'
import * as posts from './posts/tables.ts'
import * as ranking from './ranking/tables.ts'

export type FeedTables = posts.PostTables & graph.GraphTables & delivery.DeliveryTables & ranking.RankingTables

const AREAS = [posts, graph, delivery, ranking]

export const feedSchema: ModuleSchema = {
  name: 'feed',
  migrations: AREAS.flatMap((area) => area.migrations),
  placements: Object.assign({}, ...AREAS.map((area) => area.placements)),
}
