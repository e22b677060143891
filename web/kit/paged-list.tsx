import { Button, Stack, Text } from '@mantine/core'
import { type InfiniteData, type QueryKey, type UseInfiniteQueryResult, useInfiniteQuery } from '@tanstack/react-query'
import { type ReactNode, useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import type { Page } from '../../src/contracts/common.ts'
import { api, type RequestOptions } from './api.ts'
import { errorText } from './error-text.ts'
import { ErrorState, isWithdrawn, LoadingState } from './states.tsx'

export interface PagedList<Item> {
  items: Item[]
  query: UseInfiniteQueryResult<InfiniteData<Page<Item>>>
}

interface PagedListOptions {
  query?: RequestOptions['query']
  enabled?: boolean
  staleTime?: number
  refetchInterval?: number
  refetchOnWindowFocus?: boolean
}

/** Reads a `{items, next_cursor}` route. It is cached under `[...key, path, query]`, so invalidate it by `key`. */
export function usePagedList<Item>(key: QueryKey, path: string, options: PagedListOptions = {}): PagedList<Item> {
  const { query: filters, ...settings } = options
  const query = useInfiniteQuery({
    ...settings,
    queryKey: [...key, path, filters],
    queryFn: ({ pageParam, signal }) => api.get<Page<Item>>(path, { query: { ...filters, cursor: pageParam }, signal }),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next_cursor,
  })
  const items = useMemo(() => query.data?.pages.flatMap((page) => page.items) ?? [], [query.data])
  return { items, query }
}

export function LoadMore<Item>({ list: { query } }: { list: PagedList<Item> }): ReactNode {
  const { t } = useTranslation()
  if (!query.hasNextPage) return null
  return (
    <Stack align="center" gap="xs" py="md">
      {query.isFetchNextPageError && (
        <Text role="alert" c="red" size="sm">
          {errorText(query.error)}
        </Text>
      )}
      <Button variant="default" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
        {t('loadMore')}
      </Button>
    </Stack>
  )
}

interface ListStateProps<Item> {
  list: PagedList<Item>
  empty: ReactNode
  children: (items: Item[]) => ReactNode
}

/** The loading, error and empty states of a list, and its "Load more" button. */
export function ListState<Item>({ list, empty, children }: ListStateProps<Item>): ReactNode {
  const { data, error, hasNextPage, refetch } = list.query
  if (error && (!data || isWithdrawn(error))) return <ErrorState error={error} onRetry={refetch} />
  if (!data) return <LoadingState />
  if (list.items.length === 0 && !hasNextPage) return empty
  return (
    <>
      {children(list.items)}
      <LoadMore list={list} />
    </>
  )
}
