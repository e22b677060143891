import { Button, Checkbox, Group, Textarea } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { api } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { ApiForm } from '../../../kit/form.tsx'
import { Section } from '../../../kit/section.tsx'
import { toast } from '../../../kit/toast.ts'
import { changeExam, examPath, type SectionProps } from './queries.ts'

export function RulesSection({ id, setup, mayChange }: SectionProps): ReactNode {
  const { t } = useTranslation(['courses', 'shell'])
  const { is_one_device, holds_results } = setup
  const saved = { address_ranges: setup.address_ranges.join('\n'), is_one_device, holds_results }
  const form = useForm({ initialValues: saved })

  async function save(values: typeof saved): Promise<void> {
    const warnings = [
      setup.counts.sitting > 0 && t('exams.rules.running', { count: setup.counts.sitting }),
      holds_results && !values.holds_results && !setup.results_released_at && t('exams.rules.unholding'),
    ]
    const message = warnings.filter(Boolean).join(' ')
    if (message && !(await askToConfirm({ title: t('exams.rules.sure'), message, action: t('shell:save') }))) return
    const address_ranges = values.address_ranges
      .normalize('NFKC')
      .split(/[\s,]+/)
      .filter(Boolean)
    await changeExam(id, api.put(`${examPath(id)}/rules`, { ...values, address_ranges }))
    toast(t('exams.rules.saved'))
  }

  return (
    <Section title={t('exams.rules.title')} description={t('exams.rules.description')}>
      <ApiForm form={form} onSubmit={save}>
        {(['holds_results', 'is_one_device'] as const).map((rule) => (
          <Checkbox
            key={rule}
            label={t(`exams.rules.${rule}`)}
            description={t(`exams.rules.hints.${rule}`)}
            disabled={!mayChange}
            {...form.getInputProps(rule, { type: 'checkbox' })}
          />
        ))}
        <Textarea
          label={t('exams.rules.address_ranges')}
          description={t('exams.rules.hints.address_ranges', { address: setup.my_address })}
          placeholder="192.0.2.0/24"
          rows={3}
          spellCheck={false}
          readOnly={!mayChange}
          {...form.getInputProps('address_ranges')}
        />
        {mayChange && (
          <Group>
            <Button type="submit" variant="default" loading={form.submitting}>
              {t('exams.rules.save')}
            </Button>
          </Group>
        )}
      </ApiForm>
    </Section>
  )
}
