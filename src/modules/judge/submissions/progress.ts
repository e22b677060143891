import type { SubmissionEvent } from '../../../contracts/judge/submissions.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { JudgeContext } from '../context.ts'
import type { Progress } from '../grading/index.ts'
import type { JudgeTables } from '../tables.ts'
import { type PendingJudging, setStatusUnlessDone } from './store.ts'

const MIN_EVENT_GAP_MS = 100

const HELD: SubmissionEvent = { status: 'done', verdict: null, score: null }

type Step = Progress | { status: 'queued' }

export interface ProgressReporter {
  report(step: Step): void
  /** Resolves once all that was reported is out. Never rejects: progress is only a hint. */
  settled(): Promise<void>
}

export interface ProgressSink {
  store(tx: Tx<JudgeTables>, status: Step['status']): Promise<void>
  publish(event: SubmissionEvent): void
}

export function createProgressReporter(
  judge: JudgeContext,
  judgingId: string,
  pending: PendingJudging,
  isResultHeld: boolean,
): ProgressReporter {
  return reportProgress(judge, {
    store: (tx, status) => setStatusUnlessDone(tx, judgingId, status),
    publish(event) {
      if (pending.is_held || (isResultHeld && pending.number > 1)) return
      judge.submissionTopic.publish(pending.submission_id, isResultHeld && event.status === 'running' ? HELD : event)
    },
  })
}

/** Stores each change of status, and passes a few test counts a second to the live stream. Grading waits for neither. */
export function reportProgress(judge: JudgeContext, sink: ProgressSink): ProgressReporter {
  let last: { status: Step['status']; atMs: number } | undefined
  let reporting = Promise.resolve()
  return {
    report(step) {
      const isNewStatus = step.status !== last?.status
      if (!isNewStatus && judge.clock.now() - (last?.atMs ?? 0) < MIN_EVENT_GAP_MS) return
      last = { status: step.status, atMs: judge.clock.now() }
      reporting = reporting
        .then(async () => {
          if (isNewStatus) await judge.db.transaction((tx) => sink.store(tx, step.status))
          sink.publish(toEvent(step))
        })
        .catch((error) => judge.log.warn({ err: error }, 'could not report progress'))
    },
    settled: () => reporting,
  }
}

/** Reports each status once, since the number of events would tell how many tests ran. */
export function withoutCounts({ report }: ProgressReporter): (step: Progress) => void {
  let last: Progress['status'] | undefined
  return ({ status }) => {
    if (status !== last) report(status === 'running' ? { status, testsDone: 0, testsTotal: 0 } : { status })
    last = status
  }
}

function toEvent(step: Step): SubmissionEvent {
  return step.status === 'running'
    ? { status: 'running', tests_done: step.testsDone, tests_total: step.testsTotal }
    : { status: step.status }
}
