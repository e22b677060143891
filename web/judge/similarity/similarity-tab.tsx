import { Alert, Button, Progress, Stack, Text } from '@mantine/core'
import { IconAlertCircle, IconGitCompare } from '@tabler/icons-react'
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Similarity, SimilarityCheck } from '../../../src/contracts/judge/similarity.ts'
import { api } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { Section } from '../../kit/section.tsx'
import { QueryState } from '../../kit/states.tsx'
import { formatTime } from '../../kit/time.tsx'
import { toastError } from '../../kit/toast.ts'
import { PairList } from './pair-list.tsx'
import { ProblemList } from './problem-list.tsx'
import { useSubject } from './subject.ts'
import { percent } from './words.ts'

const PROGRESS_POLL_MS = 1000

function CheckState({ check }: { check: SimilarityCheck | null }): ReactNode {
  const { t } = useTranslation('judge', { keyPrefix: 'similarity' })
  const language = useLanguage()
  if (check?.status === 'failed') {
    return (
      <Alert color="red" icon={<IconAlertCircle aria-hidden />} mb="sm">
        {t('check.failed')}
      </Alert>
    )
  }
  const isRunning = check?.status === 'running'
  const settled = check ? t('check.done', { time: formatTime(check.started_at, language) }) : t('check.never')
  return (
    <Stack gap={6} mb="sm">
      <Text size="sm" role="status">
        {isRunning ? t('check.running') : settled}
      </Text>
      {isRunning && (
        <Progress value={check.progress * 100} aria-label={t('check.progress', { share: percent(check.progress) })} />
      )}
    </Stack>
  )
}

function StartButton({ check, problems }: Similarity): ReactNode {
  const { t } = useTranslation('judge', { keyPrefix: 'similarity' })
  const { path, key } = useSubject()
  const queries = useQueryClient()
  const start = useMutation({
    mutationFn: () => api.post<Similarity>(path),
    onError: toastError,
    onSettled: () => queries.invalidateQueries({ queryKey: key, exact: true }),
  })
  async function onClick(): Promise<void> {
    const question = { title: t('check.againTitle'), message: t('check.againHint'), action: t('check.again') }
    if (!check || (await askToConfirm({ ...question, isDestructive: false }))) start.mutate()
  }
  return (
    <Button
      leftSection={<IconGitCompare size={16} aria-hidden />}
      disabled={problems.length === 0}
      loading={start.isPending || check?.status === 'running'}
      onClick={onClick}
    >
      {t(check ? 'check.again' : 'check.start')}
    </Button>
  )
}

export function SimilarityTab(): ReactNode {
  const { t } = useTranslation('judge', { keyPrefix: 'similarity' })
  const { path, key } = useSubject()
  const query = useQuery({
    queryKey: key,
    queryFn: () => api.get<Similarity>(path),
    refetchInterval: ({ state }) => state.data?.check?.status === 'running' && PROGRESS_POLL_MS,
  })
  return (
    <QueryState query={query}>
      {({ check, problems }) => (
        <Stack>
          <Section
            title={t('title')}
            description={t('hint')}
            action={<StartButton check={check} problems={problems} />}
          >
            <CheckState check={check} />
            <ProblemList problems={problems} />
          </Section>
          {check && <PairList check={check} problems={problems} />}
        </Stack>
      )}
    </QueryState>
  )
}
