import { type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query'
import { useEffect, useRef, useState } from 'react'
import type { Submission, SubmissionEvent } from '../../../src/contracts/judge/submissions.ts'
import { api, apiPath } from '../../kit/api.ts'
import { useLive } from '../../kit/live.ts'
import { LANGUAGES_KEY, PROBLEMS_KEY, SUBMISSIONS_KEY } from '../query-keys.ts'

/** Events may be lost, and some proxies hold a stream back. */
export const POLL_MS = 3000

export const submissionKey = (id: string): string[] => ['judge', 'submission', id]

const isAwaited = ({ status, is_being_rejudged }: Submission): boolean => status !== 'done' || is_being_rejudged

export function fetchSubmission(id: string): Promise<Submission> {
  return api.get(apiPath`/submissions/${id}`)
}

/**
 * A submission, kept up to date until it is judged. `progress` is its latest event. One that `isJustSent` may be
 * judged before it is first read, and its verdict is news to the lists all the same.
 */
export function useSubmission(
  id: string,
  isJustSent = false,
): {
  query: UseQueryResult<Submission>
  progress: SubmissionEvent | undefined
} {
  const queries = useQueryClient()
  const [latest, setLatest] = useState<{ id: string; event: SubmissionEvent }>()
  const query = useQuery({
    queryKey: submissionKey(id),
    queryFn: () => fetchSubmission(id),
    refetchInterval: ({ state }) => (state.data && isAwaited(state.data) ? POLL_MS : false),
  })
  const isDone = query.data?.status === 'done'
  const isPending = query.data !== undefined && !isDone
  const isWaiting = query.data?.is_waiting_for_worker === true
  // An admin may retry a judging that failed, and a jury or a course's staff may rejudge what was sent to them.
  const hasStaff = Boolean(query.data?.contest ?? query.data?.assignment)
  const mayChange = query.data && (isAwaited(query.data) || query.data.verdict === 'JE' || hasStaff)
  useLive<SubmissionEvent>(mayChange ? `submission:${id}` : null, {
    onEvent(event) {
      if (event.status !== 'done') setLatest({ id, event })
      if (event.status === 'done' || isWaiting || isDone) void query.refetch({ cancelRefetch: event.status === 'done' })
    },
    onReady: () => void query.refetch(),
  })

  const wasPending = useRef(isJustSent)
  useEffect(() => {
    if (wasPending.current && isDone) {
      for (const queryKey of [PROBLEMS_KEY, SUBMISSIONS_KEY]) void queries.invalidateQueries({ queryKey })
    }
    if (isPending || isDone) wasPending.current = isPending
  }, [isPending, isDone, queries])

  // The editor's notice follows at once when the workers leave or come back.
  const wasWaiting = useRef(false)
  useEffect(() => {
    if (wasWaiting.current !== isWaiting) void queries.invalidateQueries({ queryKey: LANGUAGES_KEY })
    wasWaiting.current = isWaiting
  }, [isWaiting, queries])

  return { query, progress: isPending && !isWaiting && latest?.id === id ? latest.event : undefined }
}
