import { Card, Group, Title } from '@mantine/core'
import { IconLink, IconSearch } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link } from '../../../src/contracts/links/links.ts'
import { useAddressSearch } from '../../kit/address-state.ts'
import { Page } from '../../kit/page.tsx'
import { ListState } from '../../kit/paged-list.tsx'
import { SearchInput } from '../../kit/search-input.tsx'
import { EmptyState } from '../../kit/states.tsx'
import { CreateForm } from './create-form.tsx'
import { LinkRow } from './link-row.tsx'
import classes from './links.module.css'
import { useLinks, useReloadLinks } from './use-links.ts'

export function LinksPage(): ReactNode {
  const { t } = useTranslation('links')
  const { text: search, setText: setSearch, q } = useAddressSearch()
  const [created, setCreated] = useState<Link>()
  const list = useLinks({ q })
  const reload = useReloadLinks()

  function show(link: Link): Promise<void> {
    setCreated(link)
    setSearch('')
    return reload()
  }
  const forget = (link: Link): void => setCreated((shown) => (shown?.short_url === link.short_url ? undefined : shown))

  const empty = q ? (
    <EmptyState icon={IconSearch} title={t('noMatch')} description={t('noMatchHint')} />
  ) : (
    <EmptyState icon={IconLink} title={t('none')} description={t('noneHint')} />
  )
  return (
    <Page title={t('name')} description={t('tagline')}>
      <CreateForm created={created} onCreated={show} />
      <Card component="section" aria-labelledby="own-links">
        <Group justify="space-between" gap="sm" mb="md">
          <Title order={2} id="own-links">
            {t('yours')}
          </Title>
          <SearchInput
            label={t('search')}
            maxLength={500}
            w={{ base: '100%', xs: 320 }}
            value={search}
            onChange={setSearch}
          />
        </Group>
        <ListState list={list} empty={empty}>
          {(links) => (
            <ul className={classes.rows}>
              {links.map((link) => (
                <LinkRow key={link.short_url} link={link} onDeleted={forget} />
              ))}
            </ul>
          )}
        </ListState>
      </Card>
    </Page>
  )
}
