import { List, Stack, Text, Title } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ImportPreview } from '../../../src/contracts/links/transfer.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { Section } from '../../kit/section.tsx'
import { formatTime } from '../../kit/time.tsx'
import { Counts, Entries, RemarkText } from './entries.tsx'

export function Preview({ preview, isStale }: { preview: ImportPreview; isStale: boolean }): ReactNode {
  const { t } = useTranslation('links')
  const language = useLanguage()
  const remarks = preview.remarks.filter(({ code }) => code !== 'already_present')

  function detailsOf({ title, tags, created_at, click_count }: ImportPreview['sample'][number]): string {
    if (!created_at) return ''
    const facts = [
      title,
      tags.join(', '),
      formatTime(created_at, language),
      t('transfer.clicks', { count: click_count }),
    ]
    return facts.filter(Boolean).join(' · ')
  }

  return (
    <Section
      title={t('transfer.preview.title')}
      description={t(isStale ? 'transfer.preview.stale' : 'transfer.preview.description')}
    >
      <Stack aria-busy={isStale}>
        <Counts counts={preview.counts} tense="planned" />
        {remarks.length > 0 && (
          <Stack gap="xs">
            <Title order={3}>{t('transfer.preview.remarks')}</Title>
            <List size="sm" spacing={4}>
              {remarks.map((remark) => (
                <List.Item key={remark.code}>
                  <RemarkText remark={remark} />{' '}
                  <Text span inherit c="dimmed">
                    {remark.rows === 1
                      ? t('transfer.preview.inRow', { number: remark.row })
                      : t('transfer.preview.inRows', { number: remark.row, more: remark.rows - 1 })}
                  </Text>
                </List.Item>
              ))}
            </List>
          </Stack>
        )}
        {preview.sample.length > 0 && (
          <Stack gap="xs">
            <Title order={3}>{t('transfer.preview.sample')}</Title>
            <Entries entries={preview.sample} tense="planned" detailsOf={detailsOf} />
          </Stack>
        )}
      </Stack>
    </Section>
  )
}
