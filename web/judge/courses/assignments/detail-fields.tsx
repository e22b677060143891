import { Checkbox, Group, NumberInput, Radio, Select, SimpleGrid, Stack, Textarea, TextInput } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { WHOLE_NUMBER } from '../../contests/setup/schedule-fields.tsx'
import { LanguageChoice } from '../../language-choice.tsx'
import type { Fields } from '../../setting/draft-form.tsx'
import type { Details } from './details.ts'

export const DETAIL_FIELDS = [
  'title',
  'description',
  'is_exam',
  'opens_at',
  'due_at',
  'late_minutes',
  'late_penalty_percent',
]

type DetailProps = Omit<Fields<Details>, 'isChanged'>

function LateFields({ value, set, errors }: DetailProps): ReactNode {
  const { t } = useTranslation('courses')
  const units = (['once', 'day'] as const).map((unit) => ({ value: unit, label: t(`assignments.form.per.${unit}`) }))
  return (
    <>
      <Checkbox
        label={t('assignments.form.takesLate')}
        description={t('assignments.form.takesLateHint')}
        checked={value.takes_late}
        error={errors.late_minutes}
        onChange={(event) => set({ takes_late: event.currentTarget.checked })}
      />
      {value.takes_late && (
        <Group gap="sm" align="flex-start" ps={32}>
          {(['late_days', 'late_hours', 'late_penalty_percent'] as const).map((name) => (
            <NumberInput
              key={name}
              {...WHOLE_NUMBER}
              w={110}
              max={{ late_days: 364, late_hours: 23, late_penalty_percent: 100 }[name]}
              label={t(`assignments.form.${name}`)}
              value={value[name]}
              error={errors[name]}
              onChange={(number) => set({ [name]: number })}
            />
          ))}
          <Select
            label={t('assignments.form.penaltyPer')}
            data={units}
            allowDeselect={false}
            value={value.late_penalty_per}
            onChange={(unit) => set({ late_penalty_per: unit === 'day' ? 'day' : 'once' })}
          />
        </Group>
      )}
    </>
  )
}

export function DetailFields({ value, set, errors, isKindFixed }: DetailProps & { isKindFixed?: boolean }): ReactNode {
  const { t } = useTranslation('courses')
  const kind = value.is_exam ? 'exam' : 'homework'
  const text = (name: 'title' | 'description' | 'opens_at' | 'due_at') => ({
    value: value[name],
    error: errors[name],
    onChange: (event: { currentTarget: { value: string } }) => set({ [name]: event.currentTarget.value }),
  })
  return (
    <>
      <TextInput label={t('assignments.form.title')} required withAsterisk={false} maxLength={200} {...text('title')} />
      <Textarea
        label={t('assignments.form.description')}
        description={t('assignments.form.descriptionHint')}
        rows={6}
        resize="vertical"
        {...text('description')}
      />
      <Radio.Group
        label={t('assignments.form.kind')}
        description={isKindFixed && t('fields.fixed_by_work')}
        value={kind}
        error={errors.is_exam}
        onChange={(next) => set({ is_exam: next === 'exam' })}
      >
        <Stack gap="xs" mt="xs">
          {(['homework', 'exam'] as const).map((choice) => (
            <Radio
              key={choice}
              value={choice}
              disabled={isKindFixed}
              label={t(`assignments.form.kinds.${choice}`)}
              description={t(`assignments.form.kindHints.${choice}`)}
            />
          ))}
        </Stack>
      </Radio.Group>
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <TextInput type="datetime-local" label={t('assignments.facts.opens')} {...text('opens_at')} />
        <TextInput
          type="datetime-local"
          label={t(value.is_exam ? 'assignments.facts.ends' : 'assignments.facts.due')}
          {...text('due_at')}
        />
      </SimpleGrid>
      {!value.is_exam && <LateFields value={value} set={set} errors={errors} />}
      <Checkbox
        label={t('assignments.form.partial')}
        description={t('assignments.form.partialHint')}
        checked={value.gives_partial_credit}
        onChange={(event) => set({ gives_partial_credit: event.currentTarget.checked })}
      />
      {!value.is_exam && (
        <Checkbox
          label={t('assignments.form.holds')}
          description={t('assignments.form.holdsHint')}
          checked={value.holds_results}
          onChange={(event) => set({ holds_results: event.currentTarget.checked })}
        />
      )}
      <LanguageChoice
        label={t('assignments.facts.languages')}
        description={t('assignments.form.languagesHint')}
        saved={value.languages}
        value={value.languages}
        error={undefined}
        onChange={(languages) => set({ languages })}
      />
    </>
  )
}
