import { Alert, Button, Card, Group, Loader, Stack, Text } from '@mantine/core'
import { IconAlertCircle } from '@tabler/icons-react'
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ImportChoices, ImportPreview, LinkImport } from '../../../src/contracts/links/transfer.ts'
import { api, apiPath } from '../../kit/api.ts'
import { useDraft } from '../../kit/draft.ts'
import { errorText } from '../../kit/error-text.ts'
import { fieldErrors } from '../../kit/form.tsx'
import { ErrorState, LoadingState } from '../../kit/states.tsx'
import { toastError } from '../../kit/toast.ts'
import { ColumnChoices } from './column-choices.tsx'
import { DomainChoices } from './domain-choices.tsx'
import { Preview } from './preview.tsx'
import { importKey } from './queries.ts'

const NO_CHOICES: ImportChoices = { mapping: {}, domains: {} }

function Failure({ error }: { error: Error }): ReactNode {
  const texts = new Set(Object.values(fieldErrors(error)))
  return (
    <Alert color="red" icon={<IconAlertCircle aria-hidden />}>
      {[...texts].join(' ') || errorText(error)}
    </Alert>
  )
}

/** The choices that an import needs, and what it would do with them. */
export function Draft({ id }: { id: string }): ReactNode {
  const { t } = useTranslation('links')
  const queries = useQueryClient()
  const navigate = useNavigate()
  const [choices, setChoices, forgetChoices] = useDraft(`link-import:${id}`, NO_CHOICES)
  const trial = useQuery({
    queryKey: ['link-import-preview', id, choices],
    queryFn: ({ signal }) => api.post<ImportPreview>(apiPath`/link-imports/${id}/preview`, choices, { signal }),
    refetchOnWindowFocus: false,
    gcTime: 0,
  })
  // The last good one stays while the next loads or is refused, since the fields to correct are drawn from it.
  const [preview, setPreview] = useState(trial.data)
  if (trial.data && trial.data !== preview) setPreview(trial.data)

  const start = useMutation({
    mutationFn: () => api.post<LinkImport>(apiPath`/link-imports/${id}/start`, choices),
    onSuccess: (started) => queries.setQueryData(importKey(id), started),
  })
  const discard = useMutation({
    mutationFn: () => api.delete(apiPath`/link-imports/${id}`),
    onSuccess: () => navigate({ to: '/links/transfer' }),
    onError: toastError,
  })

  if (!preview) {
    const isChoiceRefused = Object.keys(fieldErrors(trial.error)).length > 0
    const retry = isChoiceRefused ? forgetChoices : trial.refetch
    return <Card>{trial.error ? <ErrorState error={trial.error} onRetry={retry} /> : <LoadingState />}</Card>
  }

  function change(changed: Partial<ImportChoices>): void {
    start.reset()
    setChoices({ ...choices, ...changed })
  }
  const error = trial.error ?? start.error
  const parts = { preview, choices, errors: fieldErrors(error), onChange: change }
  const count = preview.counts.imported + preview.counts.changed
  const hasTargets = typeof preview.mapping.url === 'number'
  const isUndecided = preview.unknown_domains.some(({ host }) => !Object.hasOwn(choices.domains, host))
  const obstacle = !hasTargets ? 'noTargets' : isUndecided ? 'undecided' : count === 0 ? 'nothing' : 'ready'

  return (
    <>
      <ColumnChoices {...parts} />
      {preview.unknown_domains.length > 0 && <DomainChoices {...parts} />}
      {hasTargets && !isUndecided && <Preview preview={preview} isStale={!trial.data} />}
      <Stack gap="sm">
        {error && <Failure error={error} />}
        <Group gap="sm">
          <Button
            disabled={!trial.data || obstacle !== 'ready'}
            loading={start.isPending}
            onClick={() => start.mutate()}
          >
            {obstacle === 'ready' ? t('transfer.draft.startSome', { count }) : t('transfer.draft.start')}
          </Button>
          <Button variant="default" loading={discard.isPending} onClick={() => discard.mutate()}>
            {t('transfer.draft.discard')}
          </Button>
          {trial.isFetching && <Loader size="xs" aria-hidden />}
          <Text role="status" size="sm" c="dimmed">
            {!error && t(`transfer.draft.${trial.isFetching ? 'checking' : obstacle}`)}
          </Text>
        </Group>
      </Stack>
    </>
  )
}
