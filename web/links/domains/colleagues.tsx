import { Box, Button, Group, Stack, Text, TextInput, Title } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Person } from '../../../src/contracts/accounts.ts'
import type { Domain } from '../../../src/contracts/links/domains.ts'
import { api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { ApiForm, required } from '../../kit/form.tsx'
import classes from '../../kit/rows.module.css'
import { PersonLine } from './person-line.tsx'
import { useAction, useDone } from './use-domains.ts'

function Colleague({ domain, person }: { domain: Domain; person: Person }): ReactNode {
  const { t } = useTranslation('links')
  const name = person.username
  const remove = useAction(async () => {
    const question = { title: t('colleagues.removeTitle', { name }), message: t('colleagues.removeMessage') }
    if (!(await askToConfirm({ ...question, action: t('colleagues.remove') }))) return
    await api.delete(apiPath`/link-domains/${domain.id}/colleagues/${name}`)
    return t('colleagues.removed', { name })
  })
  return (
    <li className={classes.row}>
      <PersonLine person={person} />
      <Button variant="default" size="xs" onClick={() => remove.mutate()}>
        {t('colleagues.remove')}
      </Button>
    </li>
  )
}

export function Colleagues({ domain }: { domain: Domain }): ReactNode {
  const { t } = useTranslation('links')
  const done = useDone()
  const form = useForm({ initialValues: { username: '' }, validate: { username: required } })

  async function add({ username }: { username: string }): Promise<void> {
    await api.put(apiPath`/link-domains/${domain.id}/colleagues/${username.trim()}`)
    form.reset()
    await done(t('colleagues.added', { name: username }))
  }

  return (
    <Stack gap="xs">
      <Box>
        <Title order={3}>{t('colleagues.title')}</Title>
        <Text size="sm" c="dimmed">
          {t(domain.is_verified ? 'colleagues.hint' : 'colleagues.later')}
        </Text>
      </Box>
      {domain.is_verified && (
        <ApiForm form={form} onSubmit={add} fieldOf={{ user_not_found: 'username' }}>
          <Group gap="xs" align="flex-start">
            <TextInput
              flex="1 1 140px"
              aria-label={t('colleagues.username')}
              placeholder={t('colleagues.username')}
              autoCapitalize="none"
              {...form.getInputProps('username')}
            />
            <Button type="submit" variant="default" loading={form.submitting}>
              {t('colleagues.add')}
            </Button>
          </Group>
        </ApiForm>
      )}
      {domain.colleagues.length > 0 && (
        <ul className={classes.rows}>
          {domain.colleagues.map((person) => (
            <Colleague key={person.id} domain={domain} person={person} />
          ))}
        </ul>
      )}
    </Stack>
  )
}
