import { Box, Card, Checkbox, Text, Textarea, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useDebouncedValue } from '@mantine/hooks'
import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type {
  AnnouncementPreview,
  NewSiteAnnouncement,
  SiteAnnouncement,
} from '../../../src/contracts/announcements.ts'
import { api, apiPath } from '../../kit/api.ts'
import { useDraft } from '../../kit/draft.ts'
import { ApiForm, required } from '../../kit/form.tsx'
import { FormActions } from '../../kit/form-actions.tsx'
import { toast } from '../../kit/toast.ts'
import { AnnouncementBody } from './announcement-card.tsx'
import { ANNOUNCEMENTS_KEY } from './key.ts'

const PREVIEW_PAUSE_MS = 400

function Preview({ typed }: { typed: string }): ReactNode {
  const { t } = useTranslation('site')
  const [text] = useDebouncedValue(typed.trim(), PREVIEW_PAUSE_MS)
  const { data } = useQuery({
    queryKey: ['announcement-preview', text],
    queryFn: () => api.post<AnnouncementPreview>('/admin/announcements/preview', { text }),
    enabled: text !== '',
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
  if (!text || !data) return null
  return (
    <Box>
      <Text size="sm" fw={500} mb={4}>
        {t('announcements.preview')}
      </Text>
      <AnnouncementBody html={data.html} />
    </Box>
  )
}

export function AnnouncementForm({ stored, onDone }: { stored?: SiteAnnouncement; onDone(): void }): ReactNode {
  const { t } = useTranslation(['site', 'shell'])
  const queries = useQueryClient()
  const saved = { title: stored?.title ?? '', text: stored?.text ?? '', is_pinned: stored?.is_pinned ?? false }
  const [draft, setDraft, discard] = useDraft<NewSiteAnnouncement>(`announcement:${stored?.id ?? 'new'}`, saved)
  const form = useForm({
    initialValues: draft,
    onValuesChange: setDraft,
    validate: { title: required, text: required },
  })

  function leave(): void {
    discard()
    onDone()
  }

  async function save(values: NewSiteAnnouncement): Promise<void> {
    await (stored
      ? api.put(apiPath`/admin/announcements/${stored.id}`, values)
      : api.post('/admin/announcements', values))
    await queries.invalidateQueries({ queryKey: ANNOUNCEMENTS_KEY })
    toast(t('announcements.saved'))
    leave()
  }

  return (
    <Card>
      <ApiForm form={form} onSubmit={save}>
        <TextInput label={t('announcements.title')} autoFocus {...form.getInputProps('title')} />
        <Textarea
          label={t('announcements.text')}
          description={t('announcements.textHint')}
          rows={8}
          resize="vertical"
          {...form.getInputProps('text')}
        />
        <Checkbox label={t('announcements.pin')} {...form.getInputProps('is_pinned', { type: 'checkbox' })} />
        <Preview typed={form.values.text} />
        <FormActions
          submitLabel={t(stored ? 'shell:save' : 'announcements.publish')}
          isSubmitting={form.submitting}
          onCancel={leave}
        />
      </ApiForm>
    </Card>
  )
}
