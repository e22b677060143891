import type { ModuleSchema } from '../../platform/platform.ts'
import * as activity from './activity/tables.ts'
import * as delivery from './delivery/tables.ts'
import * as graph from './graph/tables.ts'
import * as media from './media/tables.ts'
import * as posts from './posts/tables.ts'
import * as probe from './probe/tables.ts'
import * as ranking from './ranking/tables.ts'
import * as reactions from './reactions/tables.ts'
import { subscriptions } from './service/keys.ts'
import * as service from './service/tables.ts'
import * as subjects from './subjects/tables.ts'

export type FeedTables = posts.PostTables &
  media.MediaTables &
  reactions.ReactionTables &
  graph.GraphTables &
  delivery.DeliveryTables &
  ranking.RankingTables &
  service.ServiceTables &
  subjects.SubjectTables &
  activity.ActivityTables &
  probe.ProbeTables

const AREAS = [posts, media, reactions, graph, delivery, ranking, service, subjects, activity, probe]

export const feedSchema: ModuleSchema = {
  name: 'feed',
  migrations: AREAS.flatMap((area) => area.migrations),
  placements: Object.assign({}, ...AREAS.map((area) => area.placements)),
  subscriptions,
  // A row comes before its files and outlasts them, so only an image in use must have them.
  fileReferences: [{ table: 'images', columns: ['full_key', 'preview_key'], where: "state = 'used'" }],
}
