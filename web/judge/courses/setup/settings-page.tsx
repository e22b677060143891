import { Button, Checkbox, Stack, Textarea, TextInput } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconLock } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { CopiedCourse } from '../../../../src/contracts/judge/courses/setup.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { Section } from '../../../kit/section.tsx'
import { useSession } from '../../../kit/session.ts'
import { EmptyState } from '../../../kit/states.tsx'
import { toast, toastError } from '../../../kit/toast.ts'
import { LanguageChoice } from '../../language-choice.tsx'
import { DraftForm } from '../../setting/draft-form.tsx'
import { useCourse } from '../use-course.tsx'
import { CopyDialog, LeftOut } from './copy-dialog.tsx'
import { forgetCourse, saveCourse } from './save.ts'

function DetailsSection(): ReactNode {
  const { t } = useTranslation('courses')
  const { id, title, term, description, languages, shows_ranking } = useCourse()
  return (
    <Section title={t('setup.form.details')} description={t('setup.form.detailsHint')}>
      <DraftForm
        draftKey={`${id}:course`}
        saved={{ title, term, description, shows_ranking, languages: languages ?? [] }}
        placed={['title', 'term', 'description', 'languages']}
        save={(value) =>
          saveCourse(id, 'patch', '', { ...value, languages: value.languages.length > 0 ? value.languages : null })
        }
      >
        {({ value, set, errors }) => (
          <>
            <TextInput
              label={t('setup.form.title')}
              maxLength={200}
              value={value.title}
              error={errors.title}
              onChange={(event) => set({ title: event.currentTarget.value })}
            />
            <TextInput
              label={t('setup.form.term')}
              description={t('setup.form.termHint')}
              maxLength={100}
              value={value.term}
              error={errors.term}
              onChange={(event) => set({ term: event.currentTarget.value })}
            />
            <Textarea
              label={t('setup.form.description')}
              description={t('setup.form.markdown')}
              rows={6}
              resize="vertical"
              value={value.description}
              error={errors.description}
              onChange={(event) => set({ description: event.currentTarget.value })}
            />
            <LanguageChoice
              label={t('setup.facts.languages')}
              description={t('setup.form.languagesHint')}
              saved={languages}
              value={value.languages}
              error={errors.languages}
              onChange={(languages) => set({ languages })}
            />
            <Checkbox
              label={t('setup.form.ranking')}
              description={t('setup.form.rankingHint')}
              checked={value.shows_ranking}
              onChange={(event) => set({ shows_ranking: event.currentTarget.checked })}
            />
          </>
        )}
      </DraftForm>
    </Section>
  )
}

function CopySection(): ReactNode {
  const { t } = useTranslation('courses')
  const navigate = useNavigate()
  const [isOpen, { open, close }] = useDisclosure()
  const [incomplete, setIncomplete] = useState<CopiedCourse>()
  function onCopied(copied: CopiedCourse): void {
    toast(t('setup.copy.done'))
    if (copied.left_out.length > 0) setIncomplete(copied)
    else void navigate({ to: '/courses/$id', params: { id: copied.course.id } })
  }
  return (
    <Section title={t('setup.copy.title')} description={t('setup.copy.hint')}>
      <Stack align="flex-start">
        {incomplete && <LeftOut copied={incomplete} />}
        <Button variant="default" onClick={open}>
          {t('setup.copy.begin')}
        </Button>
      </Stack>
      {isOpen && <CopyDialog onCopied={onCopied} onClose={close} />}
    </Section>
  )
}

function DeedSection({ deed }: { deed: 'archive' | 'restore' | 'delete' }): ReactNode {
  const { t } = useTranslation('courses')
  const [{ id }, navigate] = [useCourse(), useNavigate()]
  const [title, message, action] = [t(`setup.${deed}.title`), t(`setup.${deed}.hint`), t(`setup.${deed}.action`)]
  async function act(): Promise<unknown> {
    if (deed !== 'restore' && !(await askToConfirm({ title, message, action }))) return
    if (deed !== 'delete') return saveCourse(id, 'post', `/${deed}`)
    await api.delete(apiPath`/courses/${id}`)
    await navigate({ to: '/courses' })
    return forgetCourse(id)
  }
  return (
    <Section title={title} description={message}>
      <div>
        <Button
          {...(deed === 'delete' ? { color: 'red', variant: 'light' } : { variant: 'default' })}
          onClick={() => act().catch(toastError)}
        >
          {action}
        </Button>
      </div>
    </Section>
  )
}

export function SettingsPage(): ReactNode {
  const { t } = useTranslation('courses')
  const [{ my_role, archived_at }, { can }] = [useCourse(), useSession()]
  if (my_role !== 'teacher') return <EmptyState icon={IconLock} title={t('setup.teachersOnly')} />
  return (
    <Stack>
      {!archived_at && <DetailsSection />}
      {can('setter') && <CopySection />}
      <DeedSection deed={archived_at ? 'restore' : 'archive'} />
      <DeedSection deed="delete" />
    </Stack>
  )
}
