import { Alert, List, NumberInput, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { CopiedCourse } from '../../../../src/contracts/judge/courses/setup.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { required } from '../../../kit/form.tsx'
import { FormModal } from '../../../kit/form-modal.tsx'
import { useLanguage } from '../../../kit/i18n.ts'
import { TextLink } from '../../../kit/links.tsx'
import { formatTime } from '../../../kit/time.tsx'
import { useCourse } from '../use-course.tsx'
import { forgetCourse } from './save.ts'

export function CopyDialog({
  onCopied,
  onClose,
}: {
  onCopied(copied: CopiedCourse): void
  onClose(): void
}): ReactNode {
  const { t } = useTranslation('courses')
  const [course, language] = [useCourse(), useLanguage()]
  const form = useForm({
    initialValues: { title: course.title, term: '', weeks: 52 as number | string },
    validate: { title: required, weeks: (weeks) => required(String(weeks)) },
  })
  async function save({ weeks, ...names }: typeof form.values): Promise<void> {
    const shift = { shift_days: 7 * Number(weeks), time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone }
    const copied = await api.post<CopiedCourse>(apiPath`/courses/${course.id}/copy`, { ...names, ...shift })
    forgetCourse(copied.course.id)
    onCopied(copied)
  }
  const moved = new Date(course.server_time)
  moved.setDate(moved.getDate() + 7 * (Number(form.values.weeks) || 0))
  const example = {
    from: formatTime(course.server_time, language, 'date'),
    to: formatTime(moved.toISOString(), language, 'date'),
  }
  return (
    <FormModal {...{ form, save, onClose }} title={t('setup.copy.title')} submitLabel={t('setup.copy.submit')}>
      <TextInput label={t('setup.form.title')} maxLength={200} {...form.getInputProps('title')} />
      <TextInput
        label={t('setup.form.term')}
        description={t('setup.form.termHint')}
        maxLength={100}
        data-autofocus
        {...form.getInputProps('term')}
      />
      <NumberInput
        label={t('setup.copy.weeks')}
        description={t('setup.copy.example', example)}
        {...({ min: -520, max: 520, clampBehavior: 'strict', allowDecimal: false, hideControls: true } as const)}
        {...form.getInputProps('weeks')}
      />
    </FormModal>
  )
}

export function LeftOut({ copied: { course, left_out } }: { copied: CopiedCourse }): ReactNode {
  const { t } = useTranslation('courses')
  return (
    <Alert color="yellow">
      <Text size="sm">{t('setup.copy.leftOut')}</Text>
      <List size="sm" my="xs">
        {left_out.map(({ assignment, labels }) => (
          <List.Item key={`${assignment} ${labels}`}>
            {assignment}: {labels.join(', ')}
          </List.Item>
        ))}
      </List>
      <TextLink to="/courses/$id" params={{ id: course.id }} size="sm" underline="always">
        {t('setup.copy.open')}
      </TextLink>
    </Alert>
  )
}
