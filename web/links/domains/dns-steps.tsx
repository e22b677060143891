import { Alert, Box, Button, Code, Group, List, Stack, Text } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Domain } from '../../../src/contracts/links/domains.ts'
import { api, apiPath } from '../../kit/api.ts'
import { CopyButton } from '../../kit/copy-button.tsx'
import { errorText } from '../../kit/error-text.ts'
import { fieldErrors } from '../../kit/form.tsx'
import { LOOPBACK } from '../addresses.ts'
import { useAllowance } from './allowance.tsx'
import { useDone } from './use-domains.ts'

function RecordField({ label, value }: { label: string; value: string }): ReactNode {
  const { t } = useTranslation('links')
  return (
    <Box miw={0}>
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      <Group gap={4} wrap="nowrap">
        <Code style={{ wordBreak: 'break-all' }}>{value}</Code>
        <CopyButton value={value} label={t('domains.copy', { what: label })} />
      </Group>
    </Box>
  )
}

/** A CNAME record cannot name an address, and a loopback name would send each visitor to their own machine. */
export function WhereToPoint({ host }: { host: string }): ReactNode {
  const { t } = useTranslation('links')
  const site = (useAllowance().data?.default_domain ?? location.host).replace(/:\d+$/, '')
  const kind = site.startsWith('[') ? 'AAAA' : /^[\d.]+$/.test(site) ? 'A' : undefined
  const advice = LOOPBACK.test(site) ? 'pointAtServer' : kind ? 'pointAtAddress' : 'point'
  return (
    <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
      {t(`domains.${advice}`, { host, kind, site: site.replace(/[[\]]/g, '') })}
    </Text>
  )
}

export function DnsSteps({ domain: { id, display_host: host, record } }: { domain: Domain }): ReactNode {
  const { t } = useTranslation('links')
  const done = useDone()
  const verify = useMutation({
    mutationFn: () => api.post(apiPath`/link-domains/${id}/verify`),
    onSuccess: () => done(t('domains.nowVerified', { host })),
  })
  return (
    <Stack gap="sm" align="flex-start">
      <Text size="sm">{t('domains.stepsHint')}</Text>
      <List type="ordered" size="sm" spacing="sm">
        <List.Item>
          {t('domains.addRecord')}
          <Group gap="xs" mt={6}>
            <RecordField label={t('domains.recordName')} value={record.name} />
            <RecordField label={t('domains.recordValue')} value={record.value} />
          </Group>
        </List.Item>
        <List.Item>
          {t('domains.thenCheck')}
          <Stack gap="xs" mt={6} align="flex-start">
            <Button loading={verify.isPending} onClick={() => verify.mutate()}>
              {t('domains.check')}
            </Button>
            {verify.error && (
              <Alert color="yellow" p="xs">
                {fieldErrors(verify.error).host ?? errorText(verify.error)}
              </Alert>
            )}
          </Stack>
        </List.Item>
        <List.Item>
          <WhereToPoint host={host} />
        </List.Item>
      </List>
    </Stack>
  )
}
