import { Button, Divider, Group, NativeSelect, SimpleGrid, TagsInput, Text, TextInput } from '@mantine/core'
import { useQueryClient } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { api } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { toastError } from '../../kit/toast.ts'
import { levelOf } from '../problems/labels.tsx'
import { useTags } from '../problems/use-tags.ts'
import { PROBLEMS_KEY } from '../query-keys.ts'
import { DraftForm } from './draft-form.tsx'
import { baseOf, type SetupProps } from './use-setup.ts'

export function Details({ setup }: SetupProps): ReactNode {
  const { t } = useTranslation(['judge', 'shell'])
  const [navigate, queries, tags] = [useNavigate(), useQueryClient(), useTags()]
  const difficulties = Array.from({ length: 10 }, (_, at) => ({
    value: String(at + 1),
    label: `${at + 1} (${t(`problems.levels.${levelOf(at + 1)}`)})`,
  }))
  // Flat, so that each part of the credit is a field of its own when two people's changes meet.
  const { credit, ...details } = setup.details
  const saved = { ...details, ...credit }
  async function save({ title, slug, tags, difficulty, ...credit }: typeof saved): Promise<void> {
    await api.patch(baseOf(setup), { revision: setup.revision, title, slug, tags, difficulty, credit })
    // The address may hold the slug that is now gone.
    if (slug !== saved.slug) await navigate({ to: '/problems/$id/edit', params: { id: setup.id }, replace: true })
  }
  async function remove(): Promise<void> {
    if (
      !(await askToConfirm({
        title: t('setting.deleteProblem'),
        message: t('setting.forGood'),
        action: t('shell:delete'),
      }))
    )
      return
    await api.delete(baseOf(setup))
    await navigate({ to: '/problems' })
    await queries.resetQueries({ queryKey: PROBLEMS_KEY })
  }
  return (
    <>
      <DraftForm draftKey={`${setup.id}:details`} saved={saved} placed={['title', 'slug', 'tags']} save={save}>
        {({ value, set, errors }) => (
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            {(['title', 'slug'] as const).map((field) => (
              <TextInput
                key={field}
                label={t(`setting.${field}`)}
                value={value[field]}
                error={errors[field]}
                onChange={(event) => set({ [field]: event.currentTarget.value })}
              />
            ))}
            <TagsInput
              label={t('setting.tags')}
              data={tags}
              maxTags={20}
              splitChars={[',', '、']}
              value={value.tags}
              error={errors.tags}
              onChange={(tags) => set({ tags })}
            />
            <NativeSelect
              label={t('problems.difficulty')}
              data={[{ value: '', label: '–' }, ...difficulties]}
              value={value.difficulty ?? ''}
              onChange={(event) => set({ difficulty: Number(event.currentTarget.value) || null })}
            />
            {(['author', 'source', 'license'] as const).map((field) => (
              <TextInput
                key={field}
                label={t(`setting.credit.${field}`)}
                value={value[field] ?? ''}
                onChange={(event) => set({ [field]: event.currentTarget.value || null })}
              />
            ))}
          </SimpleGrid>
        )}
      </DraftForm>
      <Divider my="md" />
      <Group>
        <Button variant="default" disabled={setup.has_submissions} onClick={() => remove().catch(toastError)}>
          {t('setting.deleteProblem')}
        </Button>
        {setup.has_submissions && (
          <Text size="sm" c="dimmed">
            {t('errors.problem_has_submissions')}
          </Text>
        )}
      </Group>
    </>
  )
}
