import { Button, Group, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ProblemVersion } from '../../../src/contracts/judge/setting.ts'
import { api } from '../../kit/api.ts'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { ProfileLink } from '../../kit/profile-link.tsx'
import { Time } from '../../kit/time.tsx'
import { toastError } from '../../kit/toast.ts'
import { PROBLEMS_KEY } from '../query-keys.ts'
import { formatMemory, formatRunTime } from '../units.ts'
import { baseOf, type SetupProps, useEditing } from './use-setup.ts'

export function Versions({ setup }: SetupProps): ReactNode {
  const { t } = useTranslation('judge')
  const editing = useEditing()
  const url = `${baseOf(setup)}/versions`
  const list = usePagedList<ProblemVersion>(PROBLEMS_KEY, url)
  const restore = (version: number): Promise<unknown> =>
    editing(api.post(`${url}/${version}/restore`, { revision: setup.revision })).catch(toastError)
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        {t('setting.versionsHint')}
      </Text>
      <ListState list={list} empty={null}>
        {(versions) =>
          versions.map(({ version, change, author, test_count, time_limit_ms, memory_limit_kb, created_at }) => (
            <Group key={version} justify="space-between" gap="xs">
              <div>
                <Text size="sm" fw={600}>
                  {t('setting.version', { version })}: {t(`setting.changes.${change}`)}
                </Text>
                <Text size="xs" c="dimmed">
                  {t('setting.testCount', { count: test_count })} · {formatRunTime(time_limit_ms)} ·{' '}
                  {formatMemory(memory_limit_kb)} · <Time value={created_at} />
                  {author && ' · '}
                  {author && <ProfileLink person={author}>{author.display_name}</ProfileLink>}
                </Text>
              </div>
              {version !== setup.version && (
                <Button size="xs" variant="default" onClick={() => restore(version)}>
                  {t('setting.restore', { version })}
                </Button>
              )}
            </Group>
          ))
        }
      </ListState>
    </Stack>
  )
}
