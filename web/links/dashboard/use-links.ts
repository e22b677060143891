import { useQueryClient } from '@tanstack/react-query'
import { useEffect } from 'react'
import type { LinkStats } from '../../../src/contracts/links/links.ts'
import { type PagedList, usePagedList } from '../../kit/paged-list.tsx'

const LINKS_KEY = ['links']
const REFRESH_MS = 4000

/** The reader's links, whose click counts keep up while the tab is in view. */
export function useLinks(filter: { q?: string; limit?: number }): PagedList<LinkStats> {
  const list = usePagedList<LinkStats>(LINKS_KEY, '/links', { query: filter })
  const { data, isFetching, refetch } = list.query
  const pageCount = data?.pages.length ?? 0
  useEffect(() => {
    if (isFetching || pageCount === 0) return
    // A refresh asks for every page in view again, so a long list is refreshed less often.
    const timer = setInterval(() => document.hidden || refetch({ cancelRefetch: false }), REFRESH_MS * pageCount)
    return () => clearInterval(timer)
  }, [isFetching, pageCount, refetch])
  return list
}

export function useReloadLinks(): () => Promise<void> {
  const queries = useQueryClient()
  return () => queries.invalidateQueries({ queryKey: LINKS_KEY })
}
