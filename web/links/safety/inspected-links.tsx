import { Badge, Box, Button, Group, Text } from '@mantine/core'
import { IconSearch, IconShieldCheck } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { InspectedLink } from '../../../src/contracts/links/safety.ts'
import { useAddressSearch } from '../../kit/address-state.ts'
import { api, apiPath } from '../../kit/api.ts'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { ProfileLink } from '../../kit/profile-link.tsx'
import { askForReason } from '../../kit/reason-dialog.tsx'
import rows from '../../kit/rows.module.css'
import { SearchInput } from '../../kit/search-input.tsx'
import { Section } from '../../kit/section.tsx'
import { EmptyState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { shortName } from '../addresses.ts'
import { SAFETY_KEY, SAFETY_PATH, useOrders } from './queries.ts'
import classes from './safety.module.css'
import { TakeDownText } from './take-down-note.tsx'

function Actions({ link }: { link: InspectedLink }): ReactNode {
  const { t } = useTranslation('links')
  const { finish, confirm } = useOrders()
  const { owner } = link
  const name = shortName(link)
  const path = SAFETY_PATH + apiPath`/links/${link.ref}/take-down`

  const takeDown = (): void =>
    askForReason({
      title: t('safety.links.takeDownTitle', { name }),
      message: t('safety.links.takeDownMessage'),
      action: t('safety.links.takeDown'),
      act: (grounds) => finish(api.put(path, grounds), t('safety.links.takenDown')),
    })
  const restore = (): Promise<void> =>
    confirm(
      {
        title: t('safety.links.restoreTitle', { name }),
        message: t('safety.links.restoreMessage'),
        action: t('safety.links.restore'),
      },
      () => api.delete(path),
      t('safety.links.restored'),
    )
  const accountPath = SAFETY_PATH + apiPath`/accounts/${owner?.id ?? ''}/take-down`
  const takeDownAll = (): void =>
    askForReason({
      title: t('safety.account.takeDownTitle', { name: owner?.username }),
      message: t('safety.account.takeDownMessage'),
      action: t('safety.account.takeDown'),
      act: (grounds) => finish(api.put(accountPath, grounds), t('safety.started')),
    })
  const restoreAll = (): Promise<void> =>
    confirm(
      {
        title: t('safety.account.restoreTitle', { name: owner?.username }),
        message: t('safety.account.restoreMessage'),
        action: t('safety.account.restore'),
      },
      () => api.delete(accountPath),
      t('safety.started'),
    )

  const { take_down, is_down_with_account: isSwept } = link
  return (
    <Group gap="xs">
      <Button variant="default" size="xs" onClick={take_down ? restore : takeDown}>
        {t(take_down ? 'safety.links.restore' : 'safety.links.takeDown')}
      </Button>
      {owner && (
        <Button variant="default" size="xs" onClick={isSwept ? restoreAll : takeDownAll}>
          {t(isSwept ? 'safety.account.restore' : 'safety.account.takeDown')}
        </Button>
      )}
    </Group>
  )
}

/** The targets are plain text: they may be harmful to open. */
function LinkRow({ link }: { link: InspectedLink }): ReactNode {
  const { t } = useTranslation('links')
  return (
    <li className={rows.row}>
      <Box flex="1 1 320px" className={classes.text}>
        <Group gap="xs">
          <Text fw={600} size="sm">
            {shortName(link)}
          </Text>
          {link.take_down && <Badge color="red">{t('status.taken_down')}</Badge>}
        </Group>
        {link.targets.map((target) => (
          <Text key={target} size="xs" ff="monospace" lineClamp={3} title={target}>
            {target}
          </Text>
        ))}
        <Text size="xs" c="dimmed">
          {link.owner ? <ProfileLink person={link.owner} /> : t('safety.links.byGuest')} ·{' '}
          <Time value={link.created_at} />
        </Text>
        {link.take_down && <TakeDownText {...link.take_down} />}
      </Box>
      <Actions link={link} />
    </li>
  )
}

export function InspectedLinks(): ReactNode {
  const { t } = useTranslation('links')
  const { text, setText, q } = useAddressSearch()
  const list = usePagedList<InspectedLink>([...SAFETY_KEY, 'links'], `${SAFETY_PATH}/links`, {
    query: { q: q || undefined },
  })
  const search = (
    <SearchInput label={t('safety.links.search')} maxLength={500} flex="1 1 260px" value={text} onChange={setText} />
  )
  const empty = q ? (
    <EmptyState icon={IconSearch} title={t('safety.links.noMatch')} description={t('safety.links.noMatchHint')} />
  ) : (
    <EmptyState icon={IconShieldCheck} title={t('safety.links.none')} description={t('safety.links.noneHint')} />
  )
  return (
    <Section title={t('safety.links.title')} description={t('safety.links.description')} action={search}>
      <ListState list={list} empty={empty}>
        {(links) => (
          <ul className={rows.rows}>
            {links.map((link) => (
              <LinkRow key={link.ref} link={link} />
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}
