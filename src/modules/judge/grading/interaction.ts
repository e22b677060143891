import type { Channel, Output, Run } from '../sandbox/index.ts'
import type { JuryRun } from './jury.ts'
import { type Ruling, ruleOnRun } from './verdict-rules.ts'

export const [SUBMISSION_SIDE, INTERACTOR_SIDE] = [0, 1] as const
/** After a submission fails, an interactor that has been idle for this long has nothing left to reject. */
const LAST_WORD_MS = 500
/** With the submission's time limit, this keeps the interactor from being the first to give up waiting. */
export const INTERACTOR_GRACE_MS = 2 * LAST_WORD_MS

type Start<T> = (onStarted: () => void) => Promise<T>

export interface Interaction {
  run: Run
  ruling: Ruling
  /** What a testlib interactor has left for the checker. */
  written: Output
}

/**
 * A rejection that the interactor reached by itself beats whatever then happens to the submission. One that only
 * follows from the submission's end yields to the cause of that end. A broken interactor is never the submission's fault.
 */
export function interact(channel: Channel, submission: Start<Run>, interactor: Start<JuryRun>): Promise<Interaction> {
  return channel.converse(async ({ hangUp, untilIdle }) => {
    const { ending: judging } = await start(interactor)
    const { ending: running } = await start(submission)
    const isInteractorFirst = await Promise.race([
      judging.then(() => true),
      running.then((run) => (ruleOnRun(run) ? untilIdle(INTERACTOR_SIDE, LAST_WORD_MS).then(() => false) : false)),
    ])
    await hangUp(isInteractorFirst ? INTERACTOR_SIDE : SUBMISSION_SIDE)
    const [run, { rule, written }] = await Promise.all([running, judging])
    const ruling = rule()
    const failure = ruleOnRun(run)
    const isRejectedFirst = isInteractorFirst && ruling.verdict !== 'AC' && !ruling.points?.value
    return { run, written, ruling: failure && !isRejectedFirst ? failure : ruling }
  })
}

/** Settles once the program holds its ends of the pipes. */
function start<T>(launch: Start<T>): Promise<{ ending: Promise<T> }> {
  return new Promise((resolve, reject) => {
    const ending: Promise<T> = launch(() => resolve({ ending }))
    ending.catch(reject)
  })
}
