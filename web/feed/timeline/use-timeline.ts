import { useInfiniteQuery } from '@tanstack/react-query'
import { useLocation } from '@tanstack/react-router'
import { useMemo, useState } from 'react'
import type { FeedQuery } from '../../../src/contracts/feed/timeline.ts'
import { ApiError, api } from '../../kit/api.ts'
import type { PagedList } from '../../kit/paged-list.tsx'
import { queryClient } from '../../kit/query-client.ts'
import { TIMELINES, type TimelineItem, type TimelinePart } from '../cache.ts'

export type Order = FeedQuery['order']

const KEPT_MS = 60 * 60_000
const RESTART_PAUSE_MS = 10_000

type Position = Pick<TimelinePart, 'next_cursor' | 'restartedAtMs'>

/** After an expired cursor the feed is read from its top again, but not over and over if the server keeps losing them. */
async function readPart(order: Order, from: Position, signal: AbortSignal): Promise<TimelinePart> {
  const read = (cursor: string | null): Promise<TimelinePart> => api.get('/feed', { query: { order, cursor }, signal })
  try {
    return await read(from.next_cursor)
  } catch (error) {
    const isExpired = error instanceof ApiError && error.code === 'cursor_expired'
    if (!isExpired || Date.now() - (from.restartedAtMs ?? 0) < RESTART_PAUSE_MS) throw error
    return { ...(await read(null)), restartedAtMs: Date.now() }
  }
}

/** Names this entry of the browser's history: Back returns to it, and a link makes another. */
function useVisit(): string | undefined {
  const { pathname, state } = useLocation()
  const [visit, setVisit] = useState({ pathname, key: state.__TSR_key })
  // The location moves on while the next page loads, and this one should not change meanwhile.
  if (pathname === visit.pathname && state.__TSR_key !== visit.key) setVisit({ pathname, key: state.__TSR_key })
  return visit.key
}

export interface Timeline extends PagedList<TimelineItem> {
  /** When its first page was read. */
  since: string | undefined
  isDegraded: boolean
  isOutdated: boolean
  refresh(): void
}

/** Never reloads by itself, and shows no post twice. */
export function useTimeline(order: Order): Timeline {
  const queryKey = [...TIMELINES, order, useVisit()]
  const query = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam, signal }) => readPart(order, pageParam, signal),
    initialPageParam: { next_cursor: null } as Position,
    getNextPageParam: ({ next_cursor, restartedAtMs }) =>
      next_cursor === null ? null : { next_cursor, restartedAtMs },
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: KEPT_MS,
  })
  const parts = query.data?.pages
  const items = useMemo(() => {
    const byId = new Map<string, TimelineItem>()
    for (const item of parts?.flatMap((part) => part.items) ?? []) if (!byId.has(item.id)) byId.set(item.id, item)
    return [...byId.values()]
  }, [parts])

  return {
    items,
    query,
    since: parts?.[0]?.as_of,
    isDegraded: parts?.some((part) => part.degraded.length > 0) ?? false,
    isOutdated: parts?.[0]?.isOutdated ?? false,
    refresh() {
      scrollTo({ top: 0 })
      void queryClient.resetQueries({ queryKey })
    },
  }
}
