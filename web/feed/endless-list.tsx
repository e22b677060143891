import { Text } from '@mantine/core'
import { type ReactNode, useEffect, useRef } from 'react'
import { ListState, type PagedList } from '../kit/paged-list.tsx'
import classes from './feed.module.css'

/** Calls `onNear` when the reader is within a screen of it. */
function Sentinel({ onNear }: { onNear: () => void }): ReactNode {
  const element = useRef<HTMLDivElement>(null)
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        if (entries.some((entry) => entry.isIntersecting)) onNear()
      },
      { rootMargin: '100%' },
    )
    if (element.current) observer.observe(element.current)
    return () => observer.disconnect()
  }, [onNear])
  return <div ref={element} />
}

interface EndlessListProps<Item> {
  list: PagedList<Item>
  empty: ReactNode
  /** Shown below the last item of the last page. */
  end?: ReactNode
  children: (item: Item) => ReactNode
}

/** Loads the next page as the reader nears it. After a failure it waits for the "Load more" button. */
export function EndlessList<Item extends { id: string }>(props: EndlessListProps<Item>): ReactNode {
  const { list, empty, end, children } = props
  const { hasNextPage, isFetching, isError, fetchNextPage } = list.query
  return (
    <ListState list={list} empty={empty}>
      {(items) => (
        <>
          <ul className={classes.list}>
            {items.map((item) => (
              <li key={item.id}>{children(item)}</li>
            ))}
          </ul>
          {hasNextPage && !isFetching && !isError && (
            <Sentinel key={list.query.data?.pages.length} onNear={fetchNextPage} />
          )}
          {!hasNextPage && end && (
            <Text component="div" className={classes.end} c="dimmed" size="sm" ta="center" p="lg">
              {end}
            </Text>
          )}
        </>
      )}
    </ListState>
  )
}
