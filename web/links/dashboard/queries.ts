import { useQuery, useQueryClient } from '@tanstack/react-query'
import { useEffect } from 'react'
import type { Domain } from '../../../src/contracts/links/domains.ts'
import type { Link, LinkFilter, LinkStats } from '../../../src/contracts/links/links.ts'
import type { OverallReport } from '../../../src/contracts/links/stats.ts'
import type { TagCount } from '../../../src/contracts/links/tags.ts'
import { api, apiPath } from '../../kit/api.ts'
import { type PagedList, usePagedList } from '../../kit/paged-list.tsx'

export const LINKS_KEY = ['links']
const REFRESH_MS = 4000
const LARGEST_PAGE = 100

export function linkPath({ short_key, domain }: Link): string {
  return apiPath`/links/${short_key}?domain=${domain}`
}

/** The reader's links, whose click counts keep up while the tab is in view. */
export function useLinks(filter: LinkFilter & { limit?: number }): PagedList<LinkStats> {
  const list = usePagedList<LinkStats>(LINKS_KEY, '/links', { query: filter })
  const { data, isFetching, isError, hasNextPage, fetchNextPage, refetch } = list.query
  // These two may read every link of the account, which is not done again unasked.
  const isSearch = Boolean(filter.q || filter.status)
  const pageCount = data?.pages.length ?? 0
  useEffect(() => {
    if (isFetching || isSearch || pageCount === 0) return
    // A refresh asks for every page in view again, so a long list is refreshed less often.
    const timer = setInterval(() => document.hidden || refetch({ cancelRefetch: false }), REFRESH_MS * pageCount)
    return () => clearInterval(timer)
  }, [isFetching, isSearch, pageCount, refetch])

  // One request reads only so many links, so a search goes on by itself until it finds something or ends.
  const foundNothingYet = hasNextPage && data?.pages.at(-1)?.items.length === 0
  useEffect(() => {
    if (foundNothingYet && pageCount > 0 && !isFetching && !isError) void fetchNextPage()
  }, [foundNothingYet, pageCount, isFetching, isError, fetchNextPage])
  return list
}

/** With a shared `domain`, the tags of everyone's links on it. */
export function useTags(domain?: string): PagedList<TagCount> {
  return usePagedList<TagCount>(LINKS_KEY, '/link-tags', { query: { domain, limit: LARGEST_PAGE } })
}

/** The custom domains that the reader owns or shares. */
export function useDomains(): Domain[] {
  return usePagedList<Domain>(LINKS_KEY, '/link-domains', { query: { limit: LARGEST_PAGE } }).items
}

/** True once the server has said that it cannot tell visitors' countries. It is asked only if `enabled`. */
export function useLacksCountries(enabled: boolean): boolean {
  const { data } = useQuery({
    queryKey: ['link-countries'],
    queryFn: () => api.get<OverallReport>('/link-stats', { query: { period: '24h' } }),
    staleTime: Infinity,
    enabled,
  })
  return enabled && data?.knows_countries === false
}

export function useReloadLinks(): () => Promise<void> {
  const queries = useQueryClient()
  return () => queries.invalidateQueries({ queryKey: LINKS_KEY })
}
