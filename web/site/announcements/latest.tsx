import { Box } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { CatchBoundary } from '@tanstack/react-router'
import { lazy, type ReactNode, Suspense } from 'react'
import type { SiteAnnouncement } from '../../../src/contracts/announcements.ts'
import type { Page } from '../../../src/contracts/common.ts'
import { api } from '../../kit/api.ts'
import { ErrorState } from '../../kit/states.tsx'
import { withTexts } from '../texts.ts'
import { ANNOUNCEMENTS_KEY } from './key.ts'

const SHOWN = 3

const LatestList = lazy(async () => ({ default: (await withTexts(import('./latest-list.tsx'))).LatestList }))

/** For the home page. Without announcements it takes no room and loads no script. */
export function LatestAnnouncements({ mb }: { mb?: string }): ReactNode {
  const { data } = useQuery({
    queryKey: [...ANNOUNCEMENTS_KEY, 'latest'],
    queryFn: () => api.get<Page<SiteAnnouncement>>('/announcements', { query: { limit: SHOWN } }),
  })
  if (!data?.items.length) return null
  return (
    <Box w="100%" mb={mb}>
      <CatchBoundary getResetKey={() => 'announcements'} errorComponent={ErrorState}>
        <Suspense>
          <LatestList page={data} />
        </Suspense>
      </CatchBoundary>
    </Box>
  )
}
