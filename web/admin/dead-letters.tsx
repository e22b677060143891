import { Box, Button, Code, Group, NativeSelect, Text } from '@mantine/core'
import { IconCircleCheck } from '@tabler/icons-react'
import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { DeadLetter, JobQueue, RetryResult } from '../../src/contracts/jobs.ts'
import { useAddressChoice } from '../kit/address-state.ts'
import { api, apiPath } from '../kit/api.ts'
import { askToConfirm } from '../kit/confirm.ts'
import { ListState, usePagedList } from '../kit/paged-list.tsx'
import rows from '../kit/rows.module.css'
import { Section } from '../kit/section.tsx'
import { EmptyState } from '../kit/states.tsx'
import { formatTime } from '../kit/time.tsx'
import { toast, toastError } from '../kit/toast.ts'
import classes from './jobs.module.css'
import { JOBS_KEY, REFRESH_MS } from './jobs-query.ts'

/** `act` resolves to what to tell the reader. A failure refreshes the page too: another admin may have come first. */
function useJobAction(act: () => Promise<string>): UseMutationResult<string, unknown, void> {
  const queries = useQueryClient()
  return useMutation({
    mutationFn: act,
    onSuccess: (message) => toast(message),
    onError: toastError,
    onSettled: () => queries.invalidateQueries({ queryKey: JOBS_KEY }),
  })
}

function DeadLetterRow({ letter }: { letter: DeadLetter }): ReactNode {
  const { t, i18n } = useTranslation('admin')
  const { id, job, queue, attempts } = letter
  const retry = useJobAction(() =>
    api.post(apiPath`/admin/jobs/dead/${id}/retry`).then(() => t('dead.retried', { count: 1 })),
  )
  const discard = useJobAction(() => api.delete(apiPath`/admin/jobs/dead/${id}`).then(() => t('dead.discarded')))

  async function askToDiscard(): Promise<void> {
    const title = t('dead.discardTitle', { job })
    if (await askToConfirm({ title, message: t('dead.discardMessage'), action: t('dead.discard') })) discard.mutate()
  }

  const [created, died] = [letter.created_at, letter.dead_at].map((time) => formatTime(time, i18n.language))
  return (
    <li className={rows.row}>
      <Box flex="1 1 280px" miw={0}>
        <Text fw={600} size="sm" ff="monospace">
          {job}
        </Text>
        <Text size="xs" c="dimmed">
          {t('dead.facts', { queue, created, died, count: attempts })}
        </Text>
      </Box>
      <Group gap="xs" wrap="nowrap">
        <Button
          variant="default"
          size="xs"
          disabled={!letter.can_retry}
          loading={retry.isPending}
          onClick={() => retry.mutate()}
        >
          {t('dead.retry')}
        </Button>
        <Button variant="default" size="xs" loading={discard.isPending} onClick={askToDiscard}>
          {t('dead.discard')}
        </Button>
      </Group>
      <Code block w="100%" className={classes.text}>
        {letter.error}
      </Code>
      {!letter.can_retry && (
        <Text size="sm" c="dimmed">
          {t('errors.job_module_off')}
        </Text>
      )}
    </li>
  )
}

export function DeadLetters({ queues }: { queues: JobQueue[] }): ReactNode {
  const { t } = useTranslation('admin')
  const names = queues.map(({ name }) => name)
  const [choice, choose] = useAddressChoice<string>('queue', ['', ...names])
  const filter = { queue: choice || undefined }
  const list = usePagedList<DeadLetter>(JOBS_KEY, '/admin/jobs/dead', { query: filter, refetchInterval: REFRESH_MS })
  const retryAll = useJobAction(async () => {
    const { retried, skipped } = await api.post<RetryResult>('/admin/jobs/dead/retry', filter)
    const done = t('dead.retried', { count: retried })
    return skipped > 0 ? `${done} ${t('dead.skipped', { count: skipped })}` : done
  })
  const controls = queues.some(({ name, dead }) => dead > 0 || name === choice) && (
    <Group gap="xs">
      <NativeSelect
        aria-label={t('dead.queue')}
        data={[{ value: '', label: t('dead.everyQueue') }, ...names]}
        value={choice}
        onChange={(event) => choose(event.currentTarget.value)}
      />
      <Button disabled={list.items.length === 0} loading={retryAll.isPending} onClick={() => retryAll.mutate()}>
        {t('dead.retryAll')}
      </Button>
    </Group>
  )
  return (
    <Section title={t('dead.title')} description={t('dead.description')} action={controls}>
      <ListState
        list={list}
        empty={<EmptyState icon={IconCircleCheck} title={t('dead.none')} description={t('dead.noneHint')} />}
      >
        {(letters) => (
          <ul className={rows.rows}>
            {letters.map((letter) => (
              <DeadLetterRow key={letter.id} letter={letter} />
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}
