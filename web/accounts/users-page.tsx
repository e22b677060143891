import { Badge, Box, Button, Card, Group, NativeSelect, Text } from '@mantine/core'
import { IconUserSearch } from '@tabler/icons-react'
import { useMutation, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ManagedUser, Role, UserChange } from '../../src/contracts/accounts.ts'
import { useAddressChoice, useAddressSearch } from '../kit/address-state.ts'
import { api, apiPath } from '../kit/api.ts'
import { PersonAvatar } from '../kit/avatar.tsx'
import { askToConfirm } from '../kit/confirm.ts'
import { Page } from '../kit/page.tsx'
import { ListState, usePagedList } from '../kit/paged-list.tsx'
import { ProfileLink } from '../kit/profile-link.tsx'
import { askForReason } from '../kit/reason-dialog.tsx'
import classes from '../kit/rows.module.css'
import { SearchInput } from '../kit/search-input.tsx'
import { refreshSession, useUser } from '../kit/session.ts'
import { useSite } from '../kit/site.ts'
import { EmptyState } from '../kit/states.tsx'
import { formatTime } from '../kit/time.tsx'
import { toast, toastError } from '../kit/toast.ts'
import { InviteButton, useOfferedRoles } from './invite.tsx'
import { summariseDetails } from './school-details.tsx'
import { UserMenu } from './user-menu.tsx'

const USERS_KEY = ['admin-users']

const SHOWN = ['all', 'admin', 'setter', 'suspended'] as const
const FILTERS = { all: {}, admin: { role: 'admin' }, setter: { role: 'setter' }, suspended: { is_suspended: true } }

function UserRow({ user }: { user: ManagedUser }): ReactNode {
  const { t, i18n } = useTranslation('accounts')
  const queries = useQueryClient()
  const isSelf = useUser().id === user.id
  const offered = useOfferedRoles(user.role)
  const name = user.username
  const update = useMutation({ mutationFn: send, onError: toastError })

  async function send(change: UserChange): Promise<void> {
    await api.patch(apiPath`/admin/users/${user.id}`, change)
    await (isSelf ? refreshSession() : queries.invalidateQueries({ queryKey: USERS_KEY }))
    toast(t('users.updated', { name }))
  }

  async function changeRole(role: Role): Promise<void> {
    const question = {
      title: t('users.roleTitle', { name, role: t(`roles.${role}`) }),
      message: isSelf ? t('users.ownRoleMessage') : t(`roleHints.${role}`),
      action: t('users.changeRole'),
      isDestructive: isSelf,
    }
    if (await askToConfirm(question)) update.mutate({ role })
  }

  function suspend(): void {
    askForReason({
      title: t('users.suspendTitle', { name }),
      message: t('users.suspendMessage'),
      action: t('users.suspend'),
      act: ({ reason }) => send({ is_suspended: true, reason }),
    })
  }

  return (
    <li className={classes.row}>
      <Group gap="sm" wrap="nowrap" flex="1 1 260px" miw={0}>
        <PersonAvatar person={user} />
        <Box miw={0} style={{ overflowWrap: 'anywhere' }}>
          <Group gap="0 6px">
            <Text fw={600} size="sm">
              {user.is_temporary || user.is_suspended ? (
                user.display_name
              ) : (
                <ProfileLink person={user}>{user.display_name}</ProfileLink>
              )}
            </Text>
            {isSelf && <Badge flex="none">{t('users.you')}</Badge>}
            {user.is_temporary && (
              <Badge color="gray" flex="none">
                {t('users.temporary')}
              </Badge>
            )}
            {user.is_suspended && (
              <Badge color="red" flex="none">
                {t('users.suspended')}
              </Badge>
            )}
          </Group>
          <Text size="xs" c="dimmed">
            @{name} · {t('users.joinedOn', { date: formatTime(user.created_at, i18n.language, 'date') })}
          </Text>
          <Text size="xs">{summariseDetails(user.details)}</Text>
          {user.suspension_reason && <Text size="xs">{t('users.reason', { reason: user.suspension_reason })}</Text>}
        </Box>
      </Group>
      <Group gap={6} ml={48} wrap="nowrap">
        <NativeSelect
          size="xs"
          w={100}
          aria-label={t('users.roleOf', { name })}
          data={offered.map((role) => ({ value: role, label: t(`roles.${role}`) }))}
          disabled={user.is_temporary}
          value={user.role}
          onChange={(event) => changeRole(event.currentTarget.value as Role)}
        />
        <Button
          variant="default"
          size="xs"
          w={96}
          disabled={isSelf}
          loading={update.isPending}
          onClick={user.is_suspended ? () => update.mutate({ is_suspended: false }) : suspend}
        >
          {t(user.is_suspended ? 'users.restore' : 'users.suspend')}
        </Button>
        <UserMenu user={user} onChanged={() => queries.invalidateQueries({ queryKey: USERS_KEY })} />
      </Group>
    </li>
  )
}

export function UsersPage(): ReactNode {
  const { t } = useTranslation(['accounts', 'shell'])
  const { registration, modules } = useSite()
  const { text: search, setText: setSearch, q } = useAddressSearch()
  const [shown, setShown] = useAddressChoice('show', SHOWN)
  const offered = SHOWN.filter((value) => value !== 'setter' || modules.includes('judge') || value === shown)
  const offeredRoles = useOfferedRoles()
  const list = usePagedList<ManagedUser>(USERS_KEY, '/admin/users', { query: { q, ...FILTERS[shown] } })
  return (
    <Page title={t('shell:users')} description={t(`users.registration.${registration}`)} actions={<InviteButton />}>
      <Card>
        <Group gap="sm" mb="md">
          <SearchInput label={t('users.search')} flex="1 1 200px" maw={360} value={search} onChange={setSearch} />
          <NativeSelect
            aria-label={t('users.show')}
            data={offered.map((value) => ({ value, label: t(`users.filters.${value}`) }))}
            value={shown}
            onChange={(event) => setShown(event.currentTarget.value)}
          />
        </Group>
        <Text size="xs" c="dimmed" mb="sm">
          {offeredRoles.map((role) => (
            <Text key={role} span inherit display="block">
              <b>{t(`roles.${role}`)}:</b> {t(`roleHints.${role}`)}
            </Text>
          ))}
        </Text>
        <ListState
          list={list}
          empty={<EmptyState icon={IconUserSearch} title={t('users.none')} description={t('users.noneHint')} />}
        >
          {(users) => (
            <ul className={classes.rows}>
              {users.map((user) => (
                <UserRow key={user.id} user={user} />
              ))}
            </ul>
          )}
        </ListState>
      </Card>
    </Page>
  )
}
