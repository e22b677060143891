import { Badge, Box, Button, Card, Code, Group, Stack, Text, Title } from '@mantine/core'
import { useMutation, useQueryClient } from '@tanstack/react-query'
import { type ReactNode, useId } from 'react'
import { useTranslation } from 'react-i18next'
import type { Report } from '../../src/contracts/reports.ts'
import { api, apiPath } from '../kit/api.ts'
import { askToConfirm } from '../kit/confirm.ts'
import { ProfileLink } from '../kit/profile-link.tsx'
import { askForReason } from '../kit/reason-dialog.tsx'
import rows from '../kit/rows.module.css'
import { Time } from '../kit/time.tsx'
import { toast, toastError } from '../kit/toast.ts'
import { INBOX_KEY } from './bell.tsx'
import { wordingOf } from './module-texts.tsx'
import { PathLink } from './path-link.tsx'
import classes from './site.module.css'

/** Plain text: what was reported may be harmful to open. */
function Content({ children }: { children: string }): ReactNode {
  return (
    <Code block w="100%" tabIndex={0} className={classes.content}>
      {children}
    </Code>
  )
}

function ReportRow({ report }: { report: Report }): ReactNode {
  const { t } = useTranslation('site')
  const { reason, reporter, note, evidence, thing, created_at } = report
  return (
    <li className={rows.row}>
      <Badge color="gray">{t(`reasons.${reason}`)}</Badge>
      <Text size="xs" c="dimmed" className={classes.text}>
        {reporter ? <ProfileLink person={reporter} /> : t('queue.guest')} ·{' '}
        <Time value={created_at} format="relative" />
      </Text>
      {note && (
        <Text size="sm" w="100%" dir="auto" className={classes.text}>
          {note}
        </Text>
      )}
      {evidence !== thing?.content && (
        <Box w="100%">
          <Text size="xs" c="dimmed" mb={4}>
            {t('queue.evidence')}
          </Text>
          <Content>{evidence}</Content>
        </Box>
      )}
    </li>
  )
}

/** A failure refreshes the queue too: another admin may have come first. */
function Decision({ id, kind, name }: { id: string; kind: Report['kind']; name: string }): ReactNode {
  const { t } = useTranslation('site')
  const queries = useQueryClient()
  const reload = (): Promise<void> => queries.invalidateQueries({ queryKey: INBOX_KEY })
  const dismiss = useMutation({
    mutationFn: () => api.post(apiPath`/admin/reports/${id}/dismiss`),
    onSuccess: () => toast(t('queue.dismissed')),
    onError: toastError,
    onSettled: reload,
  })

  async function askToDismiss(): Promise<void> {
    const words = { title: t('queue.dismissTitle', { name }), message: t('queue.dismissMessage') }
    if (await askToConfirm({ ...words, action: t('queue.dismiss'), isDestructive: false })) dismiss.mutate()
  }

  const askToUphold = (): void =>
    askForReason({
      title: t('queue.upholdTitle', { kind: wordingOf('reported', kind), name }),
      message: t('queue.upholdMessage'),
      action: t('queue.uphold'),
      act: (grounds) =>
        api
          .post(apiPath`/admin/reports/${id}/uphold`, grounds)
          .then(() => toast(t('queue.upheld')))
          .finally(reload),
    })

  return (
    <Group gap="xs">
      <Button variant="default" size="xs" loading={dismiss.isPending} onClick={askToDismiss}>
        {t('queue.dismiss')}
      </Button>
      <Button color="red" size="xs" onClick={askToUphold}>
        {t('queue.uphold')}
      </Button>
    </Group>
  )
}

/** The reports of one thing, which are decided together. */
export function ReportCard({ reports }: { reports: [Report, ...Report[]] }): ReactNode {
  const { t } = useTranslation('site')
  const headingId = useId()
  const [{ id, kind, thing, status }] = reports
  const name = thing?.title ?? t('queue.gone')
  return (
    <Card component="section" aria-labelledby={headingId}>
      <Stack gap="sm">
        <Group justify="space-between" align="flex-start" gap="sm">
          <Box flex="1 1 240px" className={classes.text}>
            <Text size="xs" c="dimmed">
              {wordingOf('reported', kind)}
            </Text>
            <Title order={2} id={headingId}>
              {thing ? (
                <PathLink path={thing.path} inherit>
                  {name}
                </PathLink>
              ) : (
                name
              )}
            </Title>
          </Box>
          {status === 'open' && <Decision id={id} kind={kind} name={name} />}
        </Group>
        {thing?.content && <Content>{thing.content}</Content>}
        <ul className={rows.rows}>
          {reports.map((report) => (
            <ReportRow key={report.id} report={report} />
          ))}
        </ul>
      </Stack>
    </Card>
  )
}
