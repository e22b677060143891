import { Button, Checkbox, Group } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useQuery, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { BindingRule } from '../../../../src/contracts/accounts.ts'
import { api } from '../../../kit/api.ts'
import { ApiForm } from '../../../kit/form.tsx'
import { Section } from '../../../kit/section.tsx'
import { QueryState } from '../../../kit/states.tsx'
import { toast } from '../../../kit/toast.ts'
import { useContest } from '../use-contest.tsx'
import { accountsKey, accountsPath } from './queries.ts'

const PARTS = ['by_address', 'by_device', 'by_login'] as const

function BindingForm({ rule }: { rule: BindingRule }): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const { id } = useContest()
  const queries = useQueryClient()
  const form = useForm<BindingRule>({ initialValues: rule })

  async function save(values: BindingRule): Promise<void> {
    await api.put(`${accountsPath(id)}/binding`, values)
    toast(t('accounts.binding.saved'))
    await queries.invalidateQueries({ queryKey: accountsKey(id) })
  }

  return (
    <ApiForm form={form} onSubmit={save}>
      {PARTS.map((part) => (
        <Checkbox
          key={part}
          label={t(`accounts.binding.${part}`)}
          description={t(`accounts.binding.hints.${part}`)}
          {...form.getInputProps(part, { type: 'checkbox' })}
        />
      ))}
      <Group>
        <Button type="submit" variant="default" loading={form.submitting}>
          {t('shell:save')}
        </Button>
      </Group>
    </ApiForm>
  )
}

export function BindingSection(): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const query = useQuery({
    queryKey: [...accountsKey(id), 'binding'],
    queryFn: () => api.get<BindingRule>(`${accountsPath(id)}/binding`),
  })
  return (
    <Section title={t('accounts.binding.title')} description={t('accounts.binding.description')}>
      <QueryState query={query}>{(rule) => <BindingForm rule={rule} />}</QueryState>
    </Section>
  )
}
