import { Button, Group, Modal, NativeSelect, Stack, Text, Textarea } from '@mantine/core'
import { useForm } from '@mantine/form'
import { IconPlus } from '@tabler/icons-react'
import { useQuery, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { SimilarityProblem, Templates } from '../../../src/contracts/judge/similarity.ts'
import { TEMPLATES } from '../../../src/contracts/judge/starter-code.ts'
import { api, apiPath } from '../../kit/api.ts'
import { ApiForm } from '../../kit/form.tsx'
import { FormActions } from '../../kit/form-actions.tsx'
import { randomKey } from '../../kit/random-key.ts'
import { QueryState } from '../../kit/states.tsx'
import { toast } from '../../kit/toast.ts'
import { languageName } from '../languages.ts'
import { useSubject } from './subject.ts'
import { problemName } from './words.ts'

const MAX_TEMPLATES = 10

const blank = (): Templates['templates'][number] & { key: string } => ({
  key: randomKey(),
  language: 'cpp',
  source: '',
})

function TemplateForm({ path, saved, onClose }: { path: string; saved: Templates; onClose(): void }): ReactNode {
  const { t } = useTranslation('judge', { keyPrefix: 'similarity' })
  const { t: common } = useTranslation('shell')
  const { key } = useSubject()
  const queries = useQueryClient()
  const given = saved.templates.map((template) => ({ ...template, key: randomKey() }))
  const form = useForm({ initialValues: { templates: given.length > 0 ? given : [blank()] } })
  const offered = useQuery({
    queryKey: ['judge', 'similarity', 'languages'],
    queryFn: () => api.get<{ items: { id: string }[] }>('/languages'),
  })
  const ids = [
    ...Object.keys(TEMPLATES),
    ...(offered.data?.items ?? []).map(({ id }) => id),
    ...saved.templates.map(({ language }) => language),
  ]
  const languages = [...new Set(ids)].map((id) => ({ value: id, label: languageName(id) }))

  async function save(values: Templates): Promise<void> {
    const filled = values.templates.filter(({ source }) => source.trim() !== '')
    // The server's errors name rows by their place.
    form.setFieldValue('templates', filled as typeof given)
    await api.put(path, { templates: filled.map(({ language, source }) => ({ language, source })) })
    await queries.invalidateQueries({ queryKey: key, exact: true })
    toast(t('templates.saved'))
    onClose()
  }

  return (
    <ApiForm form={form} onSubmit={save}>
      <Text size="sm" c="dimmed">
        {t('templates.hint')}
      </Text>
      {form.values.templates.map((template, at) => (
        <Stack key={template.key} gap="xs">
          <Group justify="space-between" align="flex-end">
            <NativeSelect
              label={t('templates.language')}
              data={languages}
              {...form.getInputProps(`templates.${at}.language`)}
            />
            <Button variant="subtle" color="red" size="xs" onClick={() => form.removeListItem('templates', at)}>
              {t('templates.remove')}
            </Button>
          </Group>
          <Textarea
            label={t('templates.source')}
            rows={8}
            resize="vertical"
            spellCheck={false}
            styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
            {...form.getInputProps(`templates.${at}.source`)}
          />
        </Stack>
      ))}
      <Group>
        <Button
          variant="default"
          size="xs"
          leftSection={<IconPlus size={14} aria-hidden />}
          disabled={form.values.templates.length >= MAX_TEMPLATES}
          onClick={() => form.insertListItem('templates', blank())}
        >
          {t('templates.add')}
        </Button>
      </Group>
      <FormActions submitLabel={common('save')} isSubmitting={form.submitting} onCancel={onClose} />
    </ApiForm>
  )
}

export function TemplateDialog({ problem, onClose }: { problem: SimilarityProblem; onClose(): void }): ReactNode {
  const { t } = useTranslation('judge', { keyPrefix: 'similarity' })
  const subject = useSubject()
  const path = subject.path + apiPath`/templates/${problem.id}`
  // Never from the cache: the form reads it once.
  const query = useQuery({ queryKey: [...subject.key, path], queryFn: () => api.get<Templates>(path), gcTime: 0 })
  const title = t('templates.title', { problem: problemName(problem) })
  return (
    <Modal opened onClose={onClose} title={title} size="lg" centered closeOnClickOutside={false}>
      <QueryState query={query}>{(saved) => <TemplateForm path={path} saved={saved} onClose={onClose} />}</QueryState>
    </Modal>
  )
}
