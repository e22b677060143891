import { Badge, Box, Button, Group, Text } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import type { OwnLogin } from '../../../src/contracts/sign-in.ts'
import { api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import classes from '../../kit/rows.module.css'
import { Section } from '../../kit/section.tsx'
import { useUser } from '../../kit/session.ts'
import { formatTime } from '../../kit/time.tsx'
import { toast, toastError } from '../../kit/toast.ts'

function LoginRow({ login, onEnd }: { login: OwnLogin; onEnd: (title: string) => void }): ReactNode {
  const { t, i18n } = useTranslation('accounts')
  const device = [login.browser, login.system].filter(Boolean).join(' · ') || t('logins.unknown')
  const facts = [
    t('logins.usedAt', { time: formatTime(login.used_at, i18n.language) }),
    login.address,
    t('logins.since', { date: formatTime(login.created_at, i18n.language, 'date') }),
  ]
  return (
    <li className={classes.row}>
      <Box flex={1} miw={0} style={{ overflowWrap: 'anywhere' }}>
        <Group gap={6}>
          <Text fw={600} size="sm">
            {device}
          </Text>
          {login.is_current && <Badge>{t('logins.current')}</Badge>}
        </Group>
        <Text size="xs" c="dimmed" mt={2}>
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </Box>
      {!login.is_current && (
        <Button variant="subtle" color="red" size="xs" onClick={() => onEnd(t('logins.endTitle', { device }))}>
          {t('logins.end')}
        </Button>
      )}
    </li>
  )
}

export function LoginsSection(): ReactNode {
  const { t } = useTranslation('accounts')
  const user = useUser()
  const list = usePagedList<OwnLogin>(['own-logins'], '/me/logins')
  const { refetch } = list.query
  // A new password ends the other logins, and comes with a new `user`.
  useEffect(() => void (user && refetch({ cancelRefetch: false })), [user, refetch])
  const { mutate } = useMutation({
    mutationFn: (path: string) => api.delete(path),
    onSuccess: () => toast(t('logins.ended')),
    onError: toastError,
    onSettled: () => refetch(),
  })

  async function end(path: string, title: string): Promise<void> {
    if (await askToConfirm({ title, message: t('logins.endMessage'), action: t('logins.end') })) mutate(path)
  }

  const endOthers = list.items.length > 1 && (
    <Button variant="default" onClick={() => end('/me/logins', t('logins.endOthersTitle'))}>
      {t('logins.endOthers')}
    </Button>
  )
  return (
    <Section title={t('logins.title')} description={t('logins.description')} action={endOthers}>
      <ListState list={list} empty={null}>
        {(logins) => (
          <ul className={classes.rows}>
            {logins.map((login) => (
              <LoginRow key={login.id} login={login} onEnd={(title) => end(apiPath`/me/logins/${login.id}`, title)} />
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}
