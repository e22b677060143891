import type { ProblemSummary } from '../../../src/contracts/judge/problems.ts'
import { type PagedList, usePagedList } from '../../kit/paged-list.tsx'
import { PROBLEMS_KEY } from '../query-keys.ts'

const LIMIT = 3

/** The first few public problems that the reader has not tried, or has tried and not solved. */
export function useNextProblems(status: 'untried' | 'attempted'): PagedList<ProblemSummary> {
  return usePagedList(PROBLEMS_KEY, '/problems', { query: { status, visibility: 'public', limit: LIMIT } })
}
