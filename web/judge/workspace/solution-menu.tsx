import { Button, Menu, Text } from '@mantine/core'
import { IconBulb } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Solution, SolutionSummary } from '../../../src/contracts/judge/problems.ts'
import { api, apiPath } from '../../kit/api.ts'
import { usePagedList } from '../../kit/paged-list.tsx'
import { toastError } from '../../kit/toast.ts'
import { languageName } from '../languages.ts'
import { VerdictLabel } from '../submissions/verdict.tsx'
import type { Code } from './use-code.ts'
import classes from './workspace.module.css'

function Expected({ expected }: Pick<SolutionSummary, 'expected'>): ReactNode {
  const { t } = useTranslation('judge')
  if (expected === 'any') return null
  if (expected === 'partial' || expected === 'rejected')
    return <Text size="sm">{t(`editor.expected.${expected}`)}</Text>
  return <VerdictLabel verdict={expected} />
}

/** Offers the package's own solutions, in the languages that work here. */
export function SolutionMenu({ problemId, code }: { problemId: string; code: Code }): ReactNode {
  const { t } = useTranslation(['judge', 'shell'])
  const path = apiPath`/problems/${problemId}/solutions`
  const list = usePagedList<SolutionSummary>(['judge', 'solutions'], path, { query: { limit: 100 } })
  const load = useMutation({
    mutationFn: (id: string) => api.get<Solution>(path + apiPath`/${id}`),
    onSuccess: ({ language, source }) => void (language && code.replace(language, source)),
    onError: toastError,
  })
  const usable = list.items.filter(({ language }) => code.accepted.some(({ id }) => id === language))
  if (usable.length === 0) return null

  return (
    <Menu>
      <Menu.Target>
        <Button
          variant="subtle"
          size="xs"
          px={8}
          classNames={{ section: classes.wideOnly }}
          leftSection={<IconBulb size={16} aria-hidden />}
        >
          {t('editor.examples')}
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah="60dvh" maw="calc(100vw - 16px)" style={{ overflowY: 'auto' }}>
        {usable.map(({ id, path, language, expected }) => (
          <Menu.Item key={id} onClick={() => load.mutate(id)} rightSection={<Expected expected={expected} />}>
            {languageName(language ?? '')}{' '}
            <Text span size="xs" c="dimmed" mr="sm">
              {path.split('/').at(-1)}
            </Text>
          </Menu.Item>
        ))}
        {list.query.hasNextPage && (
          <Menu.Item closeMenuOnClick={false} onClick={() => list.query.fetchNextPage()}>
            {t('shell:loadMore')}
          </Menu.Item>
        )}
      </Menu.Dropdown>
    </Menu>
  )
}
