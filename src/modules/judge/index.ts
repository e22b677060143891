import { Refusal } from '../../contracts/errors.ts'
import type { ContestImport } from '../../contracts/judge/contests/clics.ts'
import type { ImportResult, ProblemVisibility } from '../../contracts/judge/problems.ts'
import { cacheFolder, type ModuleSchema } from '../../platform/platform.ts'
import { createThread, startWorker } from '../../platform/threads/thread.ts'
import type { Newcomers } from '../accounts/index.ts'
import type { DemoCast, Module, ModuleDeps } from '../site/index.ts'
import { createActivity, type JudgeActivity } from './activity/index.ts'
import { type ContestImportOptions, importContest } from './contests/clics/importing/import-contest.ts'
import { mountContests } from './contests/index.ts'
import { addDemoContest } from './contests/setup/demo.ts'
import { defineContestTopics } from './contests/topics.ts'
import type { JudgeContext } from './context.ts'
import { mountCourses } from './courses/index.ts'
import { addDemoCourse } from './courses/setup/demo.ts'
import { defineCourseTopics } from './courses/topics.ts'
import { createDiscussion, type Discussion } from './discussion/discussion.ts'
import { loadCatalogue } from './languages/operator-languages.ts'
import type { LeverageOptions } from './leverage/move.ts'
import type { LeverageReport } from './leverage/report.ts'
import type { OpenedPackage } from './packages/index.ts'
import { createPageFinders, type PageFinders } from './page-finders.ts'
import { eraseJudgeData, requireNoWorkOnRecord } from './privacy/erase.ts'
import { exportJudgeData } from './privacy/export.ts'
import { hideSolver } from './privacy/names.ts'
import { addDemoProblems, CONTEST_PROBLEMS, PRACTICE_PROBLEMS } from './problems/demo.ts'
import { type ImportOptions, importPackage } from './problems/import-package.ts'
import { mountProblems } from './problems/index.ts'
import { hasProblems } from './problems/store.ts'
import { UPLOAD_RATE } from './problems/upload.ts'
import { subscriptions } from './ranking/jobs.ts'
import { mountRuns } from './runs/index.ts'
import { mayFollowRun } from './runs/show-run.ts'
import { RUN_RATE } from './runs/start-run.ts'
import { mountSimilarity } from './similarity/index.ts'
import { mayFollowSubmission } from './submissions/access.ts'
import { JUDGE_QUEUE } from './submissions/capacity.ts'
import { addDemoSolutions, type DemoSolve, findDemoSolves } from './submissions/demo.ts'
import { createHost } from './submissions/host.ts'
import { mountSubmissions } from './submissions/index.ts'
import { SUBMISSION_RATE } from './submissions/submit.ts'
import { watchCapacity } from './submissions/workers.ts'
import { migrations, placements } from './tables.ts'

export { practiceAccepted, resultsOpened } from './activity/events.ts'
export {
  explainObstacle,
  type Fitness,
  type Grader,
  type Grading,
  openGrader,
  type Progress,
  SandboxError,
  type Task,
} from './grading/index.ts'
export { type LanguageStatus, languageOfFile } from './languages/index.ts'
export { loadCatalogue } from './languages/operator-languages.ts'
export type { LeverageReport } from './leverage/report.ts'
export type { PackagedProblem } from './packages/index.ts'
export { assessCapacity, type Capacity, JUDGE_QUEUE } from './submissions/capacity.ts'
export { findUnfitProblems } from './submissions/unfit-problems.ts'
export type { JudgeTables } from './tables.ts'
export {
  type Control,
  inferTimeLimit,
  type SolutionProgress,
  type SolutionReport,
  verifySolutions,
  withTimeLimit,
} from './verification/index.ts'

/** Loaded on use: the server's main thread never needs the parsers. */
export async function openPackage(path: string): Promise<OpenedPackage> {
  return (await import('./packages/index.ts')).openPackage(path)
}

export const judgeSchema: ModuleSchema = {
  name: 'judge',
  migrations,
  placements,
  subscriptions,
  fileReferences: [
    { table: 'problem_versions', columns: ['file_sizes'] },
    { table: 'problem_files', columns: ['blob_key'] },
  ],
}

export interface JudgeModule extends Module {
  /** For tests and benchmarks. */
  context: JudgeContext
  discussion: Discussion
  activity: JudgeActivity
  pageFinders: PageFinders
  findDemoSolves(cast: DemoCast): Promise<DemoSolve[]>
  /** Imports every problem of a folder or a zip, or none. They have no owner, so admins manage them. */
  importPackage(
    path: string,
    visibility: ProblemVisibility,
    inferTimeLimit?: ImportOptions['inferTimeLimit'],
  ): Promise<ImportResult>
  /** Imports a CLICS event feed as a public, past contest, or nothing. */
  importContest(path: string, options?: ContestImportOptions): Promise<ContestImport>
  /** Copies what has not yet arrived of a Leverage site. */
  importLeverage(newcomers: Newcomers, options: LeverageOptions): Promise<LeverageReport>
  /** If this process judges, finds out now what it can do, rather than at the first need, and tells the others. */
  examineHost(): Promise<void>
}

export function createJudge(deps: ModuleDeps): JudgeModule {
  const { platform, directory, live } = deps
  const { settings, clock, log, jobs, cache, blobs, processes, newId } = platform
  const { known, offered } = loadCatalogue(settings)
  const stop = new AbortController()
  const graderOptions = {
    mode: settings.sandbox,
    cacheDir: cacheFolder(settings),
    searchPath: settings.searchPath,
    languages: known,
    resources: settings.judgeResources,
    signal: stop.signal,
  }
  const offeredIds = offered.map(({ id }) => id)
  const host = jobs.worksOn(JUDGE_QUEUE) ? createHost(graderOptions, offeredIds, processes, log) : undefined
  const db: JudgeContext['db'] = platform.db.tables()
  const judge: JudgeContext = {
    db,
    clock,
    log,
    jobs,
    cache,
    blobs,
    sortedSets: platform.sortedSets,
    directory,
    newId,
    host,
    capacity: watchCapacity(processes, host, offered),
    reader: createThread(() => startWorker('modules/judge/problems/reader-worker')),
    stopping: stop.signal,
    renderings: new Map(),
    submissionTopic: live.defineTopic('submission', (principal, id) => mayFollowSubmission(judge, principal, id), {
      allowConfined: true,
    }),
    runTopic: live.defineTopic('run', (principal, id) => mayFollowRun(judge, principal, id), { allowConfined: true }),
    contestTopics: defineContestTopics(live, { db, clock }),
    courseTopics: defineCourseTopics(live, { db, clock }),
    timedConfinements: deps.timedConfinements,
    audit: deps.audit,
    notifications: deps.notifications,
    rateLimits: {
      submissions: platform.rateLimit(SUBMISSION_RATE),
      runs: platform.rateLimit(RUN_RATE),
      uploads: platform.rateLimit(UPLOAD_RATE),
    },
  }
  const submissionRoutes = mountSubmissions(judge, deps)
  const problemRoutes = mountProblems(judge, deps)
  const runRoutes = mountRuns(judge)
  const contestRoutes = mountContests(judge, deps)
  const courseRoutes = mountCourses(judge, deps)
  const similarityRoutes = mountSimilarity(judge, deps)
  deps.personalData.register('judge', {
    exportFiles: (user) => exportJudgeData(judge, known, user),
    requireFreeToLeave: (tx, { id }) => requireNoWorkOnRecord(judge, tx.tables(), id),
    hide: (tx, person) => hideSolver(judge, tx.tables(), person),
    erase: (person, pass) => eraseJudgeData(judge, person, pass),
  })
  if (host) jobs.setConcurrency(JUDGE_QUEUE, host.slots)

  return {
    context: judge,
    discussion: createDiscussion(judge),
    activity: createActivity(judge),
    pageFinders: createPageFinders(judge),
    findDemoSolves: (cast) => findDemoSolves(judge, cast),
    async routes(api) {
      await problemRoutes(api)
      submissionRoutes(api)
      runRoutes(api)
      await contestRoutes(api)
      await courseRoutes(api)
      await similarityRoutes(api)
    },
    async stop() {
      stop.abort(new Refusal('unavailable', 'The server is stopping'))
      await Promise.all([host?.settled(), judge.reader.terminate(stop.signal.reason)])
    },
    examineHost: async () => void (await host?.grader()),
    hasContent: () => hasProblems(judge.db.primary),
    async addDemo(cast) {
      const practice = await addDemoProblems(judge, PRACTICE_PROBLEMS)
      const contested = await addDemoProblems(judge, CONTEST_PROBLEMS)
      return {
        problems: [...practice, ...contested].filter(({ is_new }) => is_new).length,
        solutions: await addDemoSolutions(judge, cast, practice),
        contests: await addDemoContest(judge, contested),
        courses: await addDemoCourse(judge, cast, practice),
      }
    },
    importContest: (path, options) => importContest(judge, path, options),
    importLeverage: async (newcomers, options) =>
      (await import('./leverage/import-leverage.ts')).importLeverage(judge, newcomers, options),
    importPackage: (path, visibility, inferTimeLimit) =>
      importPackage(judge, path, { ownerId: null, visibility, hidesExisting: visibility === 'hidden', inferTimeLimit }),
  }
}
