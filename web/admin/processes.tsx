import { Badge, Box, Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { JobProcess } from '../../src/contracts/jobs.ts'
import rows from '../kit/rows.module.css'
import { Section } from '../kit/section.tsx'
import { formatTime } from '../kit/time.tsx'
import { formatDuration } from './duration.ts'

function ProcessRow({ process }: { process: JobProcess }): ReactNode {
  const { t, i18n } = useTranslation('admin')
  const { command, pid, host, version, is_live } = process
  const listOf = (names: string[]): string => names.join(', ') || t('processes.none')
  return (
    <li className={rows.row}>
      <Box flex="1 1 280px" miw={0}>
        <Group gap={6}>
          <Text fw={600} size="sm" miw={0}>
            {t('processes.name', { command, pid, host })}
          </Text>
          <Badge color={is_live ? 'green' : 'gray'}>{t(is_live ? 'processes.live' : 'processes.ended')}</Badge>
        </Group>
        <Text size="xs" c="dimmed">
          {t('processes.version', { version })} ·{' '}
          {is_live
            ? t('processes.started', { time: formatTime(process.started_at, i18n.language) })
            : t('processes.lastHeard', { duration: formatDuration(process.silent_for_ms, i18n.language) })}
        </Text>
      </Box>
      <Box flex="1 1 220px" miw={0}>
        <Text size="sm">{t('processes.queues', { names: listOf(process.queues) })}</Text>
        <Text size="xs" c="dimmed">
          {t('processes.modules', { names: listOf(process.modules) })}
        </Text>
      </Box>
    </li>
  )
}

export function Processes({ processes }: { processes: JobProcess[] }): ReactNode {
  const { t } = useTranslation('admin')
  return (
    <Section title={t('processes.title')} description={t('processes.description')}>
      <ul className={rows.rows}>
        {processes.map((process) => (
          <ProcessRow key={process.id} process={process} />
        ))}
      </ul>
    </Section>
  )
}
