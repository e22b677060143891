import { Alert, Code, Group } from '@mantine/core'
import { IconAlertTriangle } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { JobQueue, JobsOverview } from '../../src/contracts/jobs.ts'
import { CopyButton } from '../kit/copy-button.tsx'

export function Warning({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Alert color="orange" title={title} icon={<IconAlertTriangle aria-hidden />}>
      {children}
    </Alert>
  )
}

function Unattended({ queue, hasRedis }: { queue: JobQueue; hasRedis: boolean }): ReactNode {
  const { t } = useTranslation('admin')
  // Without Redis, a worker cannot run beside the server.
  const command = hasRedis ? `tokiba worker --queues ${queue.name}` : 'tokiba serve --queues all'
  return (
    <Warning title={t('unattended.title', { queue: queue.name })}>
      {t(queue.processes > 0 ? 'unattended.lacksModule' : hasRedis ? 'unattended.startWorker' : 'unattended.restart')}
      <Group gap={4} mt={6} wrap="nowrap">
        <Code fz="sm">{command}</Code>
        <CopyButton value={command} />
      </Group>
    </Warning>
  )
}

export function Warnings({ overview }: { overview: JobsOverview }): ReactNode {
  const { t } = useTranslation('admin')
  const { queues, processes, disagreements, board_path, is_redis_away } = overview
  return (
    <>
      {is_redis_away && <Warning title={t('redisAway.title')}>{t('redisAway.message')}</Warning>}
      {queues
        .filter(({ unattended }) => unattended > 0)
        .map((queue) => (
          <Unattended key={queue.name} queue={queue} hasRedis={board_path !== null} />
        ))}
      {disagreements.map(({ code, process_ids }) => {
        const [first, second] = processes
          .filter(({ id }) => process_ids.includes(id))
          .map(({ command, pid, host }) => t('processes.name', { command, pid, host }))
        return (
          <Warning key={code} title={t(`disagreements.${code}.title`)}>
            {t(`disagreements.${code}.message`, { first, second })}
          </Warning>
        )
      })}
    </>
  )
}
