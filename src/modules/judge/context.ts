import type { ContestEvent } from '../../contracts/judge/contests/contests.ts'
import type { CourseEvent } from '../../contracts/judge/courses/courses.ts'
import type { RunEvent } from '../../contracts/judge/runs.ts'
import type { SubmissionEvent } from '../../contracts/judge/submissions.ts'
import type { Blobs } from '../../platform/blobs/blobs.ts'
import type { Cache } from '../../platform/cache/cache.ts'
import type { Clock } from '../../platform/clock.ts'
import type { Database } from '../../platform/db/database.ts'
import type { Jobs } from '../../platform/jobs/job.ts'
import type { RateLimit } from '../../platform/limits/rate-limits.ts'
import type { SortedSets } from '../../platform/sorted-sets/sorted-sets.ts'
import type { Logger } from '../../platform/telemetry/logger.ts'
import type { Thread } from '../../platform/threads/thread.ts'
import type { Directory } from '../accounts/index.ts'
import type { ModuleDeps, Topic } from '../site/index.ts'
import type { ReaderCalls } from './problems/reader-worker.ts'
import type { Capacity } from './submissions/capacity.ts'
import type { Host } from './submissions/host.ts'
import type { JudgeTables } from './tables.ts'

/** Even the moment of an event can give a verdict away, so each goes only to those who may know of its cause. */
export interface ContestTopics {
  /** By contest, for all who see it. */
  everyone: Topic<ContestEvent>
  /** By entrant, for its members. */
  entrant: Topic<ContestEvent>
  /** By contest, for its judges and organisers. */
  jury: Topic<ContestEvent>
  /** By contest, for its runners too. */
  staff: Topic<ContestEvent>
}

export interface CourseTopics {
  /** By course, for all its members who are not sitting an exam. */
  members: Topic<CourseEvent>
  /** By course, for its teachers and assistants. */
  staff: Topic<CourseEvent>
  /** By assignment, for all who see it, also while they sit it. */
  assignment: Topic<CourseEvent>
}

/** What the use cases of this module work with. */
export interface JudgeContext {
  db: Database<JudgeTables>
  clock: Clock
  log: Logger
  jobs: Jobs
  cache: Cache
  blobs: Blobs
  sortedSets: SortedSets
  directory: Directory
  /** Absent unless this process judges. */
  host: Host | undefined
  /** What the live workers can judge, as of half a second ago at most. */
  capacity(): Promise<Capacity>
  reader: Thread<ReaderCalls>
  /** Aborted when the module stops. Work that no job carries, such as an import, is then given up. */
  stopping: AbortSignal
  /** The statements that are being rendered, by their cache key. */
  renderings: Map<string, Promise<string>>
  submissionTopic: Topic<SubmissionEvent>
  runTopic: Topic<RunEvent>
  contestTopics: ContestTopics
  courseTopics: CourseTopics
  timedConfinements: ModuleDeps['timedConfinements']
  audit: ModuleDeps['audit']
  notifications: ModuleDeps['notifications']
  rateLimits: { submissions: RateLimit; runs: RateLimit; uploads: RateLimit }
  newId(): string
}
