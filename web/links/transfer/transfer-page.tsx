import { Badge, Box, Button, Group, Text } from '@mantine/core'
import { IconDownload, IconFileImport } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ImportState, LinkImport } from '../../../src/contracts/links/transfer.ts'
import { API_ROOT } from '../../kit/api.ts'
import { TextLink } from '../../kit/links.tsx'
import { Page } from '../../kit/page.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import rows from '../../kit/rows.module.css'
import { Section } from '../../kit/section.tsx'
import { EmptyState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { LinksNav } from '../links-nav.tsx'
import { ApiSection } from './api-section.tsx'
import { IMPORTS_KEY } from './queries.ts'
import classes from './transfer.module.css'
import { UploadForm } from './upload-form.tsx'

const COLORS: Record<ImportState, string> = {
  draft: 'yellow',
  running: 'blue',
  done: 'green',
  failed: 'red',
  undoing: 'blue',
  undone: 'gray',
}

function ImportRow({ item }: { item: LinkImport }): ReactNode {
  const { t } = useTranslation('links')
  const { id, file_name, preset, state, created_at } = item
  return (
    <li className={rows.row}>
      <Box flex="1 1 200px" className={classes.wrapping}>
        <TextLink to="/links/transfer/$id" params={{ id }} fw={600}>
          {file_name || t('transfer.unnamed')}
        </TextLink>
        <Text size="sm" c="dimmed">
          {t(`transfer.presets.${preset}`)} · {t('transfer.rows', { count: item.rows })} · <Time value={created_at} />
        </Text>
      </Box>
      <Badge color={COLORS[state]}>{t(`transfer.states.${state}`)}</Badge>
    </li>
  )
}

export function TransferPage(): ReactNode {
  const { t } = useTranslation('links')
  const list = usePagedList<LinkImport>(IMPORTS_KEY, '/link-imports')
  const empty = (
    <EmptyState icon={IconFileImport} title={t('transfer.history.none')} description={t('transfer.history.noneHint')} />
  )
  return (
    <Page title={t('places.transfer')} description={t('transfer.tagline')} tabs={<LinksNav />}>
      <Section title={t('transfer.upload.title')} description={t('transfer.upload.description')}>
        <UploadForm />
      </Section>
      <Section title={t('transfer.export.title')} description={t('transfer.export.description')}>
        <Group gap="sm">
          {(['csv', 'json'] as const).map((format) => (
            <Button
              key={format}
              variant="default"
              component="a"
              href={`${API_ROOT}/link-export?format=${format}`}
              download
              leftSection={<IconDownload size={16} aria-hidden />}
            >
              {t('transfer.export.as', { format: format.toUpperCase() })}
            </Button>
          ))}
        </Group>
      </Section>
      <Section title={t('transfer.history.title')} description={t('transfer.history.description')}>
        <ListState list={list} empty={empty}>
          {(items) => (
            <ul className={rows.rows}>
              {items.map((item) => (
                <ImportRow key={item.id} item={item} />
              ))}
            </ul>
          )}
        </ListState>
      </Section>
      <ApiSection />
    </Page>
  )
}
