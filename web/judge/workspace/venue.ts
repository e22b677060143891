import type { ReactNode } from 'react'
import type { SubmissionSummary } from '../../../src/contracts/judge/submissions.ts'

export type RowAction = (submission: Pick<SubmissionSummary, 'id' | 'language'>) => ReactNode

/** What differs between solving a problem for practice, and in a contest or an assignment. */
export interface Venue {
  event?: {
    kind: 'contest' | 'assignment'
    id: string
    label: string
    /** Null allows all. */
    languages: string[] | null
    /** Stands in for the buttons while nothing can be sent. */
    closed: ReactNode
    onSubmitted(): void
  }
  lastSubmissionId: string | undefined
  /** The earlier submissions, each with this control at its end. */
  listSubmissions(action: RowAction): ReactNode
}

/** Each event has drafts of its own, so that a contest or an exam never opens with what was written earlier. */
export function draftName({ event }: Venue, problemId: string): string {
  return event ? `${problemId}:${event.id}` : problemId
}
