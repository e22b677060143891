import { Button, Card, Group, Title } from '@mantine/core'
import { IconDownload, IconLink, IconSearch, IconTags } from '@tabler/icons-react'
import { type ReactNode, useCallback, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Link, LinkStats } from '../../../../src/contracts/links/links.ts'
import { apiUrl } from '../../../kit/http.ts'
import { ButtonLink } from '../../../kit/links.tsx'
import { ListState } from '../../../kit/paged-list.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { Dialog } from '../dialog.tsx'
import { useLinks } from '../queries.ts'
import { Filters, useFilter } from './filters.tsx'
import { LinkRow } from './link-row.tsx'
import classes from './list.module.css'
import { SelectionBar } from './selection-bar.tsx'
import { TagManager } from './tag-manager.tsx'

/** Only links in view count as selected, so a bulk change never reaches one that a filter hides. */
function Rows({ links }: { links: LinkStats[] }): ReactNode {
  const [chosen, setChosen] = useState<ReadonlySet<string>>(new Set())
  const toggle = useCallback(
    ({ short_url }: Link, isSelected: boolean) =>
      setChosen((before) => new Set([...before, short_url].filter((url) => isSelected || url !== short_url))),
    [],
  )
  if (links.length === 0) return null
  return (
    <>
      <SelectionBar
        shown={links}
        selected={links.filter(({ short_url }) => chosen.has(short_url))}
        onSelect={(some) => setChosen(new Set(some.map(({ short_url }) => short_url)))}
      />
      <ul className={classes.rows}>
        {links.map((link) => (
          <LinkRow key={link.short_url} link={link} isSelected={chosen.has(link.short_url)} onSelect={toggle} />
        ))}
      </ul>
    </>
  )
}

export function LinkList(): ReactNode {
  const { t } = useTranslation('links')
  const filter = useFilter()
  const list = useLinks(filter)
  const [showsTags, setShowsTags] = useState(false)

  const showAll = (
    <ButtonLink to="/links" resetScroll={false} variant="default">
      {t('list.showAll')}
    </ButtonLink>
  )
  const empty = Object.values(filter).some(Boolean) ? (
    <EmptyState icon={IconSearch} title={t('list.noMatch')} description={t('list.noMatchHint')} action={showAll} />
  ) : (
    <EmptyState icon={IconLink} title={t('list.none')} description={t('list.noneHint')} />
  )
  const quiet = { variant: 'subtle', color: 'gray', size: 'compact-sm' }
  return (
    <Card component="section" aria-labelledby="own-links" style={{ overflow: 'visible' }}>
      <Group gap={4} mb="sm">
        <Title order={2} id="own-links" me="auto">
          {t('list.title')}
        </Title>
        <Group gap={0}>
          <Button {...quiet} leftSection={<IconTags size={16} aria-hidden />} onClick={() => setShowsTags(true)}>
            {t('tagging.title')}
          </Button>
          {list.items.length > 0 && (
            <Button
              {...quiet}
              component="a"
              href={apiUrl('/link-export', { format: 'csv', ...filter })}
              download
              aria-label={t('list.export')}
              title={t('list.export')}
              leftSection={<IconDownload size={16} aria-hidden />}
            >
              CSV
            </Button>
          )}
        </Group>
      </Group>
      <Filters filter={filter} />
      <ListState list={list} empty={empty}>
        {(links) => <Rows key={JSON.stringify(filter)} links={links} />}
      </ListState>
      <Dialog title={t('tagging.title')} onClose={() => setShowsTags(false)}>
        {showsTags && <TagManager domain={filter.domain} />}
      </Dialog>
    </Card>
  )
}
