import { Button, Group, NativeSelect, SimpleGrid, Textarea, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { SiteSettingsChange } from '../../src/contracts/site.ts'
import { api } from '../kit/api.ts'
import { askToConfirm } from '../kit/confirm.ts'
import { ApiForm, required } from '../kit/form.tsx'
import { Page } from '../kit/page.tsx'
import { Section } from '../kit/section.tsx'
import { loadSite, useSite } from '../kit/site.ts'
import { toast, toastError } from '../kit/toast.ts'

const LEVELS = ['info', 'warning'] as const

async function save(change: SiteSettingsChange, done: string): Promise<void> {
  await api.patch('/admin/site', change)
  await loadSite()
  toast(done)
}

/** In the reader's zone, as a datetime-local input writes it. */
function toLocalInput(time: string): string {
  const date = new Date(time)
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16)
}

function NameForm(): ReactNode {
  const { t } = useTranslation('admin')
  const form = useForm({ initialValues: { name: useSite().name }, validate: { name: required } })
  return (
    <Section title={t('site.name')} description={t('site.nameHint')}>
      <ApiForm form={form} onSubmit={(values) => save(values, t('site.renamed'))}>
        <TextInput label={t('site.nameLabel')} maxLength={40} maw={360} {...form.getInputProps('name')} />
        <Group>
          <Button type="submit" loading={form.submitting}>
            {t('site.rename')}
          </Button>
        </Group>
      </ApiForm>
    </Section>
  )
}

function NoticeForm(): ReactNode {
  const { t } = useTranslation('admin')
  const { notice } = useSite()
  const form = useForm({
    initialValues: {
      notice: {
        text: notice?.text ?? '',
        level: notice?.level ?? 'info',
        until: notice?.until ? toLocalInput(notice.until) : '',
      },
    },
    validate: { notice: { text: required } },
  })
  const removal = useMutation({
    mutationFn: () => save({ notice: null }, t('site.removed')),
    onSuccess: () => form.setValues({ notice: { text: '', level: 'info', until: '' } }),
    onError: toastError,
  })

  async function remove(): Promise<void> {
    const question = { title: t('site.removeTitle'), message: t('site.removeMessage'), action: t('site.remove') }
    if (await askToConfirm(question)) removal.mutate()
  }

  function show({ notice: { until, ...rest } }: typeof form.values): Promise<void> {
    // What is no date goes as it is, and the server says so at the field.
    const end = until === '' ? null : (new Date(until).toJSON() ?? until)
    return save({ notice: { ...rest, until: end } }, t('site.shown'))
  }

  return (
    <Section title={t('site.notice')} description={t('site.noticeHint')}>
      <ApiForm form={form} onSubmit={show}>
        <Textarea label={t('site.text')} rows={3} maxLength={500} {...form.getInputProps('notice.text')} />
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          <NativeSelect
            label={t('site.level')}
            data={LEVELS.map((value) => ({ value, label: t(`site.levels.${value}`) }))}
            {...form.getInputProps('notice.level')}
          />
          <TextInput type="datetime-local" label={t('site.until')} {...form.getInputProps('notice.until')} />
        </SimpleGrid>
        <Group gap="xs">
          <Button type="submit" loading={form.submitting}>
            {t('site.show')}
          </Button>
          {notice && (
            <Button variant="default" loading={removal.isPending} onClick={remove}>
              {t('site.remove')}
            </Button>
          )}
        </Group>
      </ApiForm>
    </Section>
  )
}

export function SitePage(): ReactNode {
  const { t } = useTranslation('admin')
  return (
    <Page title={t('places.site')}>
      <NameForm />
      <NoticeForm />
    </Page>
  )
}
