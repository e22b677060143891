import { Button } from '@mantine/core'
import { IconExternalLink } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { JobsOverview } from '../../src/contracts/jobs.ts'
import { api } from '../kit/api.ts'
import { errorText } from '../kit/error-text.ts'
import { Page } from '../kit/page.tsx'
import { QueryState } from '../kit/states.tsx'
import { DeadLetters } from './dead-letters.tsx'
import { JOBS_KEY, REFRESH_MS } from './jobs-query.ts'
import { Processes } from './processes.tsx'
import { Queues } from './queues.tsx'
import { Warning, Warnings } from './warnings.tsx'

export function JobsPage(): ReactNode {
  const { t } = useTranslation(['admin', 'shell'])
  const query = useQuery({
    queryKey: [...JOBS_KEY, 'overview'],
    queryFn: ({ signal }) => api.get<JobsOverview>('/admin/jobs', { signal }),
    refetchInterval: REFRESH_MS,
  })
  const boardPath = query.data?.board_path
  const boardLink = boardPath && (
    <Button
      component="a"
      href={boardPath}
      target="_blank"
      variant="default"
      rightSection={<IconExternalLink size={16} aria-hidden />}
    >
      {t('openBoard')}
    </Button>
  )
  return (
    <Page title={t('shell:jobs')} description={t('description')} actions={boardLink}>
      <QueryState query={query}>
        {(overview) => (
          <>
            {query.error && <Warning title={t('stale')}>{errorText(query.error)}</Warning>}
            <Warnings overview={overview} />
            <Queues queues={overview.queues} />
            <Processes processes={overview.processes} />
            <DeadLetters queues={overview.queues} />
          </>
        )}
      </QueryState>
    </Page>
  )
}
