import { Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { JobQueue } from '../../src/contracts/jobs.ts'
import rows from '../kit/rows.module.css'
import { Section } from '../kit/section.tsx'
import { formatDuration } from './duration.ts'
import classes from './jobs.module.css'

function Figure({ label, value, isAlarming }: { label: string; value: string; isAlarming?: boolean }): ReactNode {
  return (
    <div>
      <Text component="dt" size="xs" c="dimmed">
        {label}
      </Text>
      <Text component="dd" fw={600} c={isAlarming ? 'var(--mantine-color-error)' : undefined}>
        {value}
      </Text>
    </div>
  )
}

function QueueRow({ queue }: { queue: JobQueue }): ReactNode {
  const { t, i18n } = useTranslation('admin')
  const figure = (key: 'waiting' | 'delayed' | 'running' | 'dead' | 'processes', isAlarming = false): ReactNode => (
    <Figure label={t(`queues.${key}`)} value={queue[key].toLocaleString(i18n.language)} isAlarming={isAlarming} />
  )
  const oldestMs = queue.oldest_waiting_ms
  return (
    <li className={rows.row} aria-label={queue.name}>
      <Text component="h3" fw={600} ff="monospace" flex="1 1 140px">
        {queue.name}
      </Text>
      <dl className={classes.figures}>
        {figure('waiting')}
        <Figure label={t('queues.oldest')} value={oldestMs === null ? '–' : formatDuration(oldestMs, i18n.language)} />
        {figure('running')}
        {figure('delayed')}
        {figure('dead', queue.dead > 0)}
        {figure('processes', queue.unattended > 0)}
      </dl>
      {queue.held.map(({ module, count }) => (
        <Text key={module} size="sm" c="dimmed" w="100%">
          {t('queues.held', { module, count })}
        </Text>
      ))}
    </li>
  )
}

export function Queues({ queues }: { queues: JobQueue[] }): ReactNode {
  const { t } = useTranslation('admin')
  return (
    <Section title={t('queues.title')} description={t('queues.description')}>
      <ul className={rows.rows}>
        {queues.map((queue) => (
          <QueueRow key={queue.name} queue={queue} />
        ))}
      </ul>
    </Section>
  )
}
