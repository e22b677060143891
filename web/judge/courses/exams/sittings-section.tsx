import { Button, Checkbox, Group, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { api } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { ApiForm } from '../../../kit/form.tsx'
import { useLanguage } from '../../../kit/i18n.ts'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { toast } from '../../../kit/toast.ts'
import { toLocalInput } from '../../contests/setup/schedule.ts'
import { formatPeriod } from './period.ts'
import { changeExam, examPath, type SectionProps } from './queries.ts'

const TIMES = ['opens_at', 'ends_at'] as const

function SittingsForm({ id, setup, mayChange }: SectionProps): ReactNode {
  const { t } = useTranslation(['courses', 'shell'])
  const local = (time: string): string => toLocalInput(Date.parse(time))
  const classes = setup.classes.map(({ id: class_id, name, sitting }) => {
    const saved = sitting ?? setup.usual_sitting
    return {
      class_id,
      name,
      saved,
      isOwn: sitting !== null,
      opens_at: local(saved.opens_at),
      ends_at: local(saved.ends_at),
    }
  })
  type Row = (typeof classes)[number]

  function faultOf(row: Row, time: (typeof TIMES)[number]): string | null {
    if (!row.isOwn) return null
    if (Number.isNaN(Date.parse(row[time]))) return t('exams.sittings.wholeTime')
    return time === 'ends_at' && row.ends_at <= row.opens_at ? t('fields.sitting_order') : null
  }
  const form = useForm({
    initialValues: { classes },
    validate: (values) =>
      Object.fromEntries(
        values.classes.flatMap((row, at) => TIMES.map((time) => [`classes.${at}.${time}`, faultOf(row, time)])),
      ),
  })

  async function save(values: { classes: Row[] }): Promise<void> {
    const { sitting, handed_in, time_up } = setup.counts
    const question = { title: t('exams.sittings.sure'), message: t('exams.sittings.begun'), action: t('shell:save') }
    if (sitting + handed_in + time_up > 0 && !(await askToConfirm(question))) return
    // What was left alone keeps its seconds, which the form does not show.
    const timeOf = (row: Row, time: (typeof TIMES)[number]): string =>
      row[time] === local(row.saved[time]) ? row.saved[time] : new Date(row[time]).toISOString()
    const sittings = values.classes
      .filter(({ isOwn }) => isOwn)
      .map((row) => ({ class_id: row.class_id, opens_at: timeOf(row, 'opens_at'), ends_at: timeOf(row, 'ends_at') }))
    await changeExam(id, api.put(`${examPath(id)}/sittings`, { sittings }))
    toast(t('exams.sittings.saved'))
  }

  return (
    <ApiForm form={form} onSubmit={save}>
      <ul className={rows.rows}>
        {form.values.classes.map(({ class_id, name, isOwn }, at) => (
          <li key={class_id} className={rows.row}>
            <Checkbox
              flex="1 1 200px"
              label={t('exams.sittings.own', { name })}
              disabled={!mayChange}
              {...form.getInputProps(`classes.${at}.isOwn`, { type: 'checkbox' })}
            />
            {isOwn &&
              TIMES.map((time) => (
                <TextInput
                  key={time}
                  type="datetime-local"
                  label={t(`exams.sittings.${time}`, { name })}
                  w={230}
                  readOnly={!mayChange}
                  {...form.getInputProps(`classes.${at}.${time}`)}
                />
              ))}
          </li>
        ))}
      </ul>
      {mayChange && (
        <Group>
          <Button type="submit" variant="default" loading={form.submitting}>
            {t('exams.sittings.save')}
          </Button>
        </Group>
      )}
    </ApiForm>
  )
}

export function SittingsSection(props: SectionProps): ReactNode {
  const { t } = useTranslation('courses')
  const { classes, usual_sitting } = props.setup
  const period = formatPeriod(usual_sitting, useLanguage())
  return (
    <Section title={t('exams.sittings.title')} description={t('exams.sittings.description', { period })}>
      {classes.length === 0 ? (
        <Text size="sm">{t('exams.sittings.noClasses')}</Text>
      ) : (
        <SittingsForm key={JSON.stringify([classes, usual_sitting])} {...props} />
      )}
    </Section>
  )
}
