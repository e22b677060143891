import { Button, Card, Group, NativeSelect, Progress, Stack, Text, Title } from '@mantine/core'
import { IconArrowBackUp, IconDownload } from '@tabler/icons-react'
import { useMutation, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { IMPORT_OUTCOMES } from '../../../src/contracts/links/import-fields.ts'
import type { LinkImport, ReportEntry } from '../../../src/contracts/links/transfer.ts'
import { useAddressChoice } from '../../kit/address-state.ts'
import { API_ROOT, api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { ButtonLink } from '../../kit/links.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { Section } from '../../kit/section.tsx'
import { EmptyState } from '../../kit/states.tsx'
import { formatTime } from '../../kit/time.tsx'
import { toastError } from '../../kit/toast.ts'
import { Counts, Entries } from './entries.tsx'
import { importKey, isBusy } from './queries.ts'

function Report({ item: { id, state, kept_until } }: { item: LinkImport }): ReactNode {
  const { t } = useTranslation('links')
  const [shown, show] = useAddressChoice('outcome', ['all', ...IMPORT_OUTCOMES])
  const path = apiPath`/link-imports/${id}`
  const list = usePagedList<ReportEntry>(['link-import-rows', state], `${path}/rows`, {
    query: { outcome: shown === 'all' ? undefined : shown, limit: 50 },
  })
  const download = (
    <Button
      variant="default"
      component="a"
      href={`${API_ROOT}${path}/report.csv`}
      download
      leftSection={<IconDownload size={16} aria-hidden />}
    >
      {t('transfer.report.download')}
    </Button>
  )
  return (
    <Section
      title={t('transfer.report.title')}
      description={t('transfer.report.description', { date: formatTime(kept_until, useLanguage(), 'date') })}
      action={download}
    >
      <NativeSelect
        label={t('transfer.report.show')}
        maw={260}
        mb="md"
        data={[
          { value: 'all', label: t('transfer.report.all') },
          ...IMPORT_OUTCOMES.map((value) => ({ value, label: t(`transfer.outcomes.${value}`) })),
        ]}
        value={shown}
        onChange={(event) => show(event.target.value)}
      />
      <ListState list={list} empty={<EmptyState title={t('transfer.report.none')} />}>
        {(entries) => <Entries entries={entries} tense="outcomes" />}
      </ListState>
    </Section>
  )
}

/** An import that has started: how far it is, what became of each row, and the way back. */
export function Result({ item }: { item: LinkImport }): ReactNode {
  const { t } = useTranslation('links')
  const queries = useQueryClient()
  const { id, state, counts, is_kept } = item
  const undo = useMutation({
    mutationFn: () => api.post<LinkImport>(apiPath`/link-imports/${id}/undo`),
    onSuccess: (undoing) => queries.setQueryData(importKey(id), undoing),
    onError: toastError,
  })
  const hasLinks = counts.imported + counts.changed > 0
  const stands = state !== 'undoing' && state !== 'undone'
  const undoLabel = t(state === 'running' ? 'transfer.undo.stop' : 'transfer.undo.action')

  async function confirmUndo(): Promise<void> {
    const question = { title: t('transfer.undo.title'), message: t('transfer.undo.message'), action: undoLabel }
    if (await askToConfirm(question)) undo.mutate()
  }

  return (
    <>
      <Card>
        <Stack>
          <div role="status">
            <Title order={2}>{t(`transfer.states.${state}`)}</Title>
            <Text c="dimmed" size="sm">
              {t(`transfer.stateHints.${is_kept || isBusy(item) ? state : 'old'}`)}
            </Text>
          </div>
          {isBusy(item) && (
            <Progress value={Math.floor(item.progress * 100)} animated aria-label={t(`transfer.states.${state}`)} />
          )}
          {stands && <Counts counts={counts} tense="outcomes" />}
          {stands && (hasLinks || state === 'running') && (
            <Group gap="sm">
              {state !== 'running' && <ButtonLink to="/links">{t('transfer.seeLinks')}</ButtonLink>}
              {item.registered.length > 0 && (
                <ButtonLink to="/links/domains" variant="default">
                  {t('transfer.seeDomains')}
                </ButtonLink>
              )}
              {is_kept && (
                <Button
                  variant="default"
                  leftSection={<IconArrowBackUp size={16} aria-hidden />}
                  loading={undo.isPending}
                  onClick={confirmUndo}
                >
                  {undoLabel}
                </Button>
              )}
            </Group>
          )}
          {stands && item.registered.length > 0 && (
            <Text size="sm">{t('transfer.registered', { hosts: item.registered.join(', ') })}</Text>
          )}
        </Stack>
      </Card>
      {is_kept && !isBusy(item) && <Report item={item} />}
    </>
  )
}
