import { Button, Card, Group, SimpleGrid, Title } from '@mantine/core'
import { IconRefresh } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { HealthPart } from '../../src/contracts/health.ts'
import { errorText } from '../kit/error-text.ts'
import { TextLink } from '../kit/links.tsx'
import { Page } from '../kit/page.tsx'
import { QueryState } from '../kit/states.tsx'
import { formatTime } from '../kit/time.tsx'
import { Findings, StatusBadge, useHealth } from './health-parts.tsx'
import { Warning } from './warnings.tsx'

const DETAILS: Partial<Record<HealthPart['name'], '/admin/jobs' | '/admin/judge'>> = {
  queues: '/admin/jobs',
  processes: '/admin/jobs',
  judge: '/admin/judge',
  languages: '/admin/judge',
}

function Part({ name, status, findings }: HealthPart): ReactNode {
  const { t } = useTranslation('admin')
  const title = t(`health.parts.${name}`)
  const details = DETAILS[name]
  return (
    <Card component="section" aria-label={title}>
      <Group justify="space-between" wrap="nowrap" mb="sm">
        <Title order={2}>
          {details ? (
            <TextLink to={details} inherit>
              {title}
            </TextLink>
          ) : (
            title
          )}
        </Title>
        <StatusBadge status={status} />
      </Group>
      <Findings findings={findings} />
    </Card>
  )
}

export function HealthPage(): ReactNode {
  const { t, i18n } = useTranslation('admin')
  const query = useHealth()
  const { data } = query
  const checkNow = (
    <Button variant="default" leftSection={<IconRefresh size={16} aria-hidden />} onClick={() => query.refetch()}>
      {t('health.checkNow')}
    </Button>
  )
  return (
    <Page
      title={t('places.health')}
      description={data && t('health.checked', { host: data.host, time: formatTime(data.checked_at, i18n.language) })}
      actions={checkNow}
    >
      <QueryState query={query}>
        {({ parts }) => (
          <>
            {query.error && <Warning title={t('stale')}>{errorText(query.error)}</Warning>}
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              {parts.map((part) => (
                <Part key={part.name} {...part} />
              ))}
            </SimpleGrid>
          </>
        )}
      </QueryState>
    </Page>
  )
}
