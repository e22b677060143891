import type { ReactNode } from 'react'
import type { SubmissionSummary } from '../../../src/contracts/judge/submissions.ts'

export type RowAction = (submission: Pick<SubmissionSummary, 'id' | 'language'>) => ReactNode

/** What differs between solving a problem for practice and in a contest. */
export interface Venue {
  contest?: {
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

/** A contest has drafts of its own, so that it never opens with what was written for practice. */
export function draftName({ contest }: Venue, problemId: string): string {
  return contest ? `${problemId}:${contest.id}` : problemId
}
