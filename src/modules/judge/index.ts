import { Refusal } from '../../contracts/errors.ts'
import type { ImportResult, ProblemVisibility } from '../../contracts/judge.ts'
import { cacheFolder, type ModuleSchema } from '../../platform/platform.ts'
import { createThread, startWorker } from '../../platform/threads/thread.ts'
import type { Module, ModuleDeps } from '../site/index.ts'
import type { JudgeContext } from './context.ts'
import { loadCatalogue } from './languages/operator-languages.ts'
import type { OpenedPackage } from './packages/index.ts'
import { addDemoProblems } from './problems/demo.ts'
import { type ImportOptions, importPackage } from './problems/import-package.ts'
import { problemRoutes } from './problems/routes.ts'
import { hasProblems } from './problems/store.ts'
import { timeSolutions, timingHandler } from './problems/time-upload.ts'
import { UPLOAD_RATE, uploadRoute } from './problems/upload.ts'
import { mayFollowSubmission } from './submissions/access.ts'
import { JUDGE_QUEUE } from './submissions/capacity.ts'
import { createHost } from './submissions/host.ts'
import { judgeSubmission, judgingHandler } from './submissions/judging.ts'
import { submissionRoutes } from './submissions/routes.ts'
import { SUBMISSION_RATE } from './submissions/submit.ts'
import { watchCapacity } from './submissions/workers.ts'
import { migrations, placements } from './tables.ts'

export { type Grader, type Grading, openGrader, type Progress, SandboxError, type Task } from './grading/index.ts'
export { type LanguageStatus, languageOfFile } from './languages/index.ts'
export { loadCatalogue } from './languages/operator-languages.ts'
export type { PackagedProblem } from './packages/index.ts'
export { assessCapacity, type Capacity, JUDGE_QUEUE } from './submissions/capacity.ts'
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

export const judgeSchema: ModuleSchema = { name: 'judge', migrations, placements }

export interface JudgeModule extends Module {
  /** Imports every problem of a folder or a zip, or none. They have no owner, so admins manage them. */
  importPackage(
    path: string,
    visibility: ProblemVisibility,
    inferTimeLimit?: ImportOptions['inferTimeLimit'],
  ): Promise<ImportResult>
  /** If this process judges, finds out now what it can do, rather than at the first need, and tells the others. */
  examineHost(): Promise<void>
}

export function createJudge({ platform, directory, live }: ModuleDeps): JudgeModule {
  const { settings, clock, log, jobs, cache, blobs, processes, newId } = platform
  const { known, offered } = loadCatalogue(settings)
  const stop = new AbortController()
  const graderOptions = {
    mode: settings.sandbox,
    cacheDir: cacheFolder(settings),
    searchPath: settings.searchPath,
    languages: known,
    signal: stop.signal,
  }
  const offeredIds = offered.map(({ id }) => id)
  const host = jobs.worksOn(JUDGE_QUEUE) ? createHost(graderOptions, offeredIds, processes, log) : undefined
  const judge: JudgeContext = {
    db: platform.db.tables(),
    clock,
    log,
    jobs,
    cache,
    blobs,
    directory,
    newId,
    host,
    capacity: watchCapacity(processes, host, offered),
    reader: createThread(() => startWorker('modules/judge/problems/reader-worker')),
    stopping: stop.signal,
    renderings: new Map(),
    submissionTopic: live.defineTopic('submission', (principal, id) => mayFollowSubmission(judge, principal, id)),
    rateLimits: { submissions: platform.rateLimit(SUBMISSION_RATE), uploads: platform.rateLimit(UPLOAD_RATE) },
  }
  jobs.handle(judgeSubmission, judgingHandler(judge))
  jobs.handle(timeSolutions, timingHandler(judge))
  if (host) jobs.setConcurrency(JUDGE_QUEUE, host.slots)

  return {
    async routes(api) {
      problemRoutes(api, judge)
      submissionRoutes(api, judge)
      await uploadRoute(api, judge)
    },
    async stop() {
      stop.abort(new Refusal('unavailable', 'The server is stopping'))
      await Promise.all([host?.settled(), judge.reader.terminate(stop.signal.reason)])
    },
    examineHost: async () => void (await host?.grader()),
    hasContent: () => hasProblems(judge.db.stale),
    addDemo: async () => ({ problems: await addDemoProblems(judge) }),
    importPackage: (path, visibility, inferTimeLimit) =>
      importPackage(judge, path, { ownerId: null, visibility, hidesExisting: visibility === 'hidden', inferTimeLimit }),
  }
}
