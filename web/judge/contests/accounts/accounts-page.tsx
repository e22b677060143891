import { Alert, Badge, Box, Group, Stack, Text } from '@mantine/core'
import { IconId, IconLock, IconPrinter, IconUserSearch } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestAccount, ContestAccounts } from '../../../../src/contracts/judge/contests/accounts.ts'
import { useAddressSearch } from '../../../kit/address-state.ts'
import { ButtonLink } from '../../../kit/links.tsx'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import rows from '../../../kit/rows.module.css'
import { SearchInput } from '../../../kit/search-input.tsx'
import { Section } from '../../../kit/section.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { placeOf } from '../place.ts'
import layout from '../setup/setup.module.css'
import { useContest } from '../use-contest.tsx'
import classes from './accounts.module.css'
import { BindingSection } from './binding-section.tsx'
import { DeedMenu } from './deed-menu.tsx'
import { NumberedButton } from './numbered-dialog.tsx'
import { accountsKey, accountsPath } from './queries.ts'
import { RosterButton } from './roster-dialog.tsx'

/** No event tells of a login. */
const LOGIN_POLL_MS = 15_000

function AccountRow({ account }: { account: ContestAccount }): ReactNode {
  const { t } = useTranslation('contests')
  const { username, display_name, entrant, role, binding } = account
  const details = [
    display_name !== username && display_name,
    role && t(`setup.roles.${role}`),
    entrant && ![display_name, username].includes(entrant.name) && entrant.name,
    !role && !entrant && t('accounts.notEntered'),
    placeOf(t, account),
  ]
  const bonds = [binding.address, binding.has_device && t('accounts.device'), binding.has_login && t('accounts.login')]
  const bound = bonds.filter(Boolean).join(', ')
  return (
    <li className={`${rows.row} ${classes.account}`}>
      <Group flex={1} miw={0} gap={6} justify="space-between">
        <Box flex="1 1 120px" miw={0}>
          <Text fw={600} size="sm" ff="monospace">
            {username}
          </Text>
          <Text size="xs" c="dimmed">
            {details.filter(Boolean).join(' · ')}
          </Text>
        </Box>
        <Group gap="xs">
          {bound && (
            <Group gap={4} c="dimmed" fz="xs" wrap="nowrap">
              <IconLock size={14} aria-hidden />
              {t('accounts.boundTo', { what: bound })}
            </Group>
          )}
          <Badge color={account.is_logged_in ? 'green' : 'gray'}>
            {t(account.is_logged_in ? 'accounts.loggedIn' : 'accounts.notLoggedIn')}
          </Badge>
        </Group>
      </Group>
      <DeedMenu account={account} />
    </li>
  )
}

export function AccountsPage(): ReactNode {
  const { t } = useTranslation('contests')
  const { id, is_published } = useContest()
  const { text, setText, q } = useAddressSearch()
  const options = { query: { q }, refetchInterval: LOGIN_POLL_MS }
  const list = usePagedList<ContestAccount>(accountsKey(id), accountsPath(id), options)
  const count = (list.query.data?.pages[0] as ContestAccounts | undefined)?.total_count
  const empty = q ? (
    <EmptyState icon={IconUserSearch} title={t('accounts.noMatch')} description={t('accounts.noMatchHint')} />
  ) : (
    <EmptyState icon={IconId} title={t('accounts.none')} description={t('accounts.noneHint')} />
  )
  return (
    <Stack>
      {!is_published && Boolean(count) && (
        <Alert color="yellow" role="status">
          {t('accounts.draft')}
        </Alert>
      )}
      <div className={layout.overview}>
        <Section
          title={count ? t('accounts.titleWithCount', { count }) : t('accounts.title')}
          description={t('accounts.description')}
          action={
            <Group gap="xs">
              <RosterButton />
              <NumberedButton />
            </Group>
          }
        >
          {(text !== '' || count !== 0) && (
            <Group gap="xs" mb="md">
              <SearchInput label={t('accounts.search')} flex="1 1 240px" value={text} onChange={setText} />
              <ButtonLink
                to="/contests/$id/accounts/slips"
                params={{ id }}
                variant="default"
                leftSection={<IconPrinter size={16} aria-hidden />}
              >
                {t('accounts.slips.title')}
              </ButtonLink>
              <DeedMenu />
            </Group>
          )}
          <ListState list={list} empty={empty}>
            {(accounts) => (
              <ul className={rows.rows}>
                {accounts.map((account) => (
                  <AccountRow key={account.id} account={account} />
                ))}
              </ul>
            )}
          </ListState>
        </Section>
        <BindingSection />
      </div>
    </Stack>
  )
}
