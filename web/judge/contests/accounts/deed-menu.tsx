import { ActionIcon, Button, Menu } from '@mantine/core'
import { IconChevronDown, IconDots, IconKey, IconLockOpen, IconPrinter, IconTrash } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestAccount } from '../../../../src/contracts/judge/contests/accounts.ts'
import { useContest } from '../use-contest.tsx'
import { useDeeds } from './use-deeds.ts'

const DEEDS = [
  ['release', IconLockOpen],
  ['reset', IconKey],
  ['remove', IconTrash],
] as const

/** For this account, or without one for all. */
export function DeedMenu({ account }: { account?: ContestAccount }): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const navigate = useNavigate()
  const { act, isPending } = useDeeds(account)
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        {account ? (
          <ActionIcon
            variant="subtle"
            color="gray"
            size="lg"
            loading={isPending}
            aria-label={t('accounts.actionsFor', { name: account.username })}
          >
            <IconDots size={18} aria-hidden />
          </ActionIcon>
        ) : (
          <Button variant="default" loading={isPending} rightSection={<IconChevronDown size={16} aria-hidden />}>
            {t('accounts.all')}
          </Button>
        )}
      </Menu.Target>
      <Menu.Dropdown>
        {account && (
          <Menu.Item
            leftSection={<IconPrinter size={16} aria-hidden />}
            onClick={() =>
              navigate({ to: '/contests/$id/accounts/slips', params: { id }, search: { account: account.id } })
            }
          >
            {t('accounts.showSlip')}
          </Menu.Item>
        )}
        {DEEDS.map(([deed, Picture]) => (
          <Menu.Item
            key={deed}
            color={deed === 'remove' ? 'red' : undefined}
            leftSection={<Picture size={16} aria-hidden />}
            onClick={() => act(deed)}
          >
            {t(`accounts.${deed}.action`)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}
