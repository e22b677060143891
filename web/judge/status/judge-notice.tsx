import { Alert, Anchor, Text } from '@mantine/core'
import { IconAlertTriangle, IconInfoCircle } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Language, Obstacle } from '../../../src/contracts/judge/abilities.ts'
import { api } from '../../kit/api.ts'
import { useSession } from '../../kit/session.ts'
import { languageName } from '../languages.ts'
import { PROBLEMS_KEY } from '../query-keys.ts'
import { formatMemory } from '../units.ts'

/** Shows nothing unless `language`, as GET /languages lists it, is judged on the portable back end. */
export function PortableNotice({ language }: { language: Language | undefined }): ReactNode {
  const { t } = useTranslation('judge')
  const { user } = useSession()
  if (!language?.is_portable) return null
  return (
    <Alert role="note" color="blue" radius={0} py="xs" flex="none" icon={<IconInfoCircle aria-hidden />}>
      {t('status.portable.practice')}{' '}
      {user?.role === 'admin' ? (
        <Anchor component={Link} to="/admin/judge" inherit underline="always">
          {t('status.portable.getOthers')}
        </Anchor>
      ) : (
        t('status.portable.askForOthers')
      )}
    </Alert>
  )
}

export function ObstacleLines({ obstacles }: { obstacles: Obstacle[] }): ReactNode {
  return obstacles.map((obstacle) => (
    <Text key={JSON.stringify(obstacle)} inherit>
      <ObstacleText obstacle={obstacle} />
    </Text>
  ))
}

function ObstacleText({ obstacle }: { obstacle: Obstacle }): ReactNode {
  const { t } = useTranslation('judge')
  if (obstacle.code === 'memory') {
    return t('status.obstacles.memory', {
      needed: formatMemory(obstacle.needed_kb),
      available: formatMemory(obstacle.available_kb),
    })
  }
  const role = t(`status.obstacles.${obstacle.role}`)
  return obstacle.code === 'jury_language'
    ? t('status.obstacles.jury_language', { role, language: languageName(obstacle.language) })
    : t('status.obstacles.needs_native_sandbox', { role })
}

/** Shows nothing unless no worker can judge the problem: in `language`, or without one, at all. */
export function ObstacleNotice({ problemId, language }: { problemId: string; language?: string }): ReactNode {
  const { t } = useTranslation('judge')
  const path = `/problems/${problemId}/obstacles${language ? `?${new URLSearchParams({ language })}` : ''}`
  const { data } = useQuery({
    queryKey: [...PROBLEMS_KEY, 'obstacles', problemId, language],
    queryFn: () => api.get<{ items: Obstacle[] }>(path),
  })
  if (!data?.items.length) return null
  return (
    <Alert
      role="note"
      color="orange"
      radius={0}
      py="xs"
      flex="none"
      title={t('status.obstacles.title')}
      icon={<IconAlertTriangle aria-hidden />}
    >
      <ObstacleLines obstacles={data.items} />
      <Text inherit>{t('status.obstacles.notCharged')}</Text>
    </Alert>
  )
}
