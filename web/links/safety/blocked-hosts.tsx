import { Box, Button, Group, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { BlockedHost } from '../../../src/contracts/links/safety.ts'
import { api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { ApiForm, required } from '../../kit/form.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import rows from '../../kit/rows.module.css'
import { Section } from '../../kit/section.tsx'
import { Time } from '../../kit/time.tsx'
import { SAFETY_KEY, SAFETY_PATH, useOrders } from './queries.ts'
import classes from './safety.module.css'

const pathOf = (host: string): string => SAFETY_PATH + apiPath`/hosts/${host}`

/** People paste a whole address. */
const hostIn = (typed: string): string => typed.trim().replace(/^https?:\/\/|[/?#].*/gi, '')

function BlockForm(): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const { finish } = useOrders()
  const form = useForm({
    initialValues: { host: '', reason: '' },
    validate: {
      host: (typed) => (/[^.]/.test(hostIn(typed)) ? null : t('fields.blocked_host_format')),
      reason: required,
    },
  })

  async function block(values: typeof form.values): Promise<void> {
    const host = hostIn(values.host)
    const words = { title: t('safety.hosts.blockTitle', { host }), message: t('safety.hosts.blockMessage') }
    if (!(await askToConfirm({ ...words, action: t('safety.hosts.block') }))) return
    await finish(api.put(pathOf(host), { reason: values.reason }), t('safety.hosts.blocked'))
    form.reset()
  }

  return (
    <ApiForm form={form} onSubmit={block}>
      <Group align="flex-start" gap="sm" mb="md">
        <TextInput
          label={t('safety.hosts.host')}
          placeholder="bad.example"
          autoCapitalize="none"
          flex="1 1 200px"
          {...form.getInputProps('host')}
        />
        <TextInput label={t('shell:reason')} maxLength={500} flex="2 1 240px" {...form.getInputProps('reason')} />
        <Button type="submit" mt={{ base: 0, sm: 25 }}>
          {t('safety.hosts.block')}
        </Button>
      </Group>
    </ApiForm>
  )
}

function HostRow({ host, reason, created_at }: BlockedHost): ReactNode {
  const { t } = useTranslation('links')
  const { confirm } = useOrders()
  const action = t('safety.hosts.unblock')
  const question = {
    title: t('safety.hosts.unblockTitle', { host }),
    message: t('safety.hosts.unblockMessage'),
    action,
  }
  return (
    <li className={rows.row}>
      <Box flex="1 1 200px" className={classes.text}>
        <Text fw={600} size="sm">
          {host}
        </Text>
        <Text size="xs" c="dimmed">
          <bdi>{reason}</bdi> · <Time value={created_at} />
        </Text>
      </Box>
      <Button
        variant="default"
        size="xs"
        onClick={() => confirm(question, () => api.delete(pathOf(host)), t('safety.hosts.unblocked'))}
      >
        {action}
      </Button>
    </li>
  )
}

export function BlockedHosts(): ReactNode {
  const { t } = useTranslation('links')
  const list = usePagedList<BlockedHost>(SAFETY_KEY, `${SAFETY_PATH}/hosts`)
  const empty = (
    <Text size="sm" c="dimmed">
      {t('safety.hosts.none')}
    </Text>
  )
  return (
    <Section title={t('safety.hosts.title')} description={t('safety.hosts.description')}>
      <BlockForm />
      <ListState list={list} empty={empty}>
        {(hosts) => (
          <ul className={rows.rows}>
            {hosts.map((host) => (
              <HostRow key={host.host} {...host} />
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}
