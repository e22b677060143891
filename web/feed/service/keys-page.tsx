import { Alert, Box, Button, Card, Code, Text } from '@mantine/core'
import { IconAlertTriangle, IconKey } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ServiceKey } from '../../../src/contracts/feed/service.ts'
import { api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { Page } from '../../kit/page.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import classes from '../../kit/rows.module.css'
import { EmptyState } from '../../kit/states.tsx'
import { formatTime } from '../../kit/time.tsx'
import { toast, toastError } from '../../kit/toast.ts'
import { NewKeyButton } from './new-key.tsx'

function KeyRow({
  id,
  name,
  prefix,
  made_by,
  doubt,
  used_at,
  created_at,
  onRevoked,
}: ServiceKey & { onRevoked: () => Promise<unknown> }): ReactNode {
  const { t, i18n } = useTranslation('feed')
  const revoke = useMutation({
    mutationFn: () => api.delete(apiPath`/admin/service-keys/${id}`),
    async onSuccess() {
      await onRevoked()
      toast(t('serviceKeys.revoked'))
    },
    onError: toastError,
  })

  async function askAndRevoke(): Promise<void> {
    const question = {
      title: t('serviceKeys.revokeTitle', { name }),
      message: t('serviceKeys.revokeMessage'),
      action: t('serviceKeys.revoke'),
    }
    if (await askToConfirm(question)) revoke.mutate()
  }

  const on = (time: string): { date: string } => ({ date: formatTime(time, i18n.language, 'date') })
  const facts = [
    t('serviceKeys.createdOn', on(created_at)),
    made_by && t('serviceKeys.madeBy', { username: made_by.username }),
    used_at ? t('serviceKeys.usedOn', on(used_at)) : t('serviceKeys.unused'),
  ]
  return (
    <li className={classes.row}>
      <Box flex={1} miw={0}>
        <Text fw={600} size="sm">
          <bdi>{name}</bdi> <Code fw={400}>{prefix}…</Code>
        </Text>
        <Text size="xs" c="dimmed" mt={2}>
          {facts.filter(Boolean).join(' · ')}
        </Text>
        {doubt && (
          <Alert color="yellow" role="note" icon={<IconAlertTriangle aria-hidden />} p="xs" mt="xs">
            {t(`serviceKeys.doubts.${doubt}`)} {t('serviceKeys.doubtAdvice')}
          </Alert>
        )}
      </Box>
      <Button
        variant="subtle"
        color="red"
        size="xs"
        aria-label={t('serviceKeys.revokeNamed', { name })}
        loading={revoke.isPending}
        onClick={askAndRevoke}
      >
        {t('serviceKeys.revoke')}
      </Button>
    </li>
  )
}

export function ServiceKeysPage(): ReactNode {
  const { t } = useTranslation(['feed', 'shell'])
  const list = usePagedList<ServiceKey>(['service-keys'], '/admin/service-keys')
  const reload = (): Promise<unknown> => list.query.refetch()
  const empty = <EmptyState icon={IconKey} title={t('serviceKeys.none')} description={t('serviceKeys.noneHint')} />
  return (
    <Page
      title={t('shell:serviceKeys')}
      description={t('serviceKeys.description')}
      actions={<NewKeyButton onCreated={reload} />}
    >
      <Card>
        <ListState list={list} empty={empty}>
          {(keys) => (
            <ul className={`${classes.rows} ${classes.flush}`}>
              {keys.map((key) => (
                <KeyRow key={key.id} {...key} onRevoked={reload} />
              ))}
            </ul>
          )}
        </ListState>
      </Card>
    </Page>
  )
}
