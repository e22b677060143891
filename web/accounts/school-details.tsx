import { Button, Group, Modal, SimpleGrid, TextInput } from '@mantine/core'
import { type UseFormReturnType, useForm } from '@mantine/form'
import { useQuery, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ManagedUser, SchoolDetails } from '../../src/contracts/accounts.ts'
import { api, apiPath } from '../kit/api.ts'
import { ApiForm } from '../kit/form.tsx'
import { FormActions } from '../kit/form-actions.tsx'
import { Section } from '../kit/section.tsx'
import { QueryState } from '../kit/states.tsx'
import { toast } from '../kit/toast.ts'

const FIELDS = ['real_name', 'college', 'major', 'class_name', 'year'] as const
const OWN_KEY = ['own-details']

export function summariseDetails(details: SchoolDetails): string {
  return FIELDS.flatMap((field) => details[field] || []).join(' · ')
}

function Fields({ form }: { form: UseFormReturnType<SchoolDetails> }): ReactNode {
  const { t } = useTranslation('accounts')
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }}>
      {FIELDS.map((field) => (
        <TextInput key={field} label={t(`details.${field}`)} {...form.getInputProps(field)} />
      ))}
    </SimpleGrid>
  )
}

function OwnForm({ details }: { details: SchoolDetails }): ReactNode {
  const { t } = useTranslation('accounts')
  const queries = useQueryClient()
  const form = useForm({ initialValues: details })

  async function save(values: SchoolDetails): Promise<void> {
    queries.setQueryData(OWN_KEY, await api.put<SchoolDetails>('/me/details', values))
    toast(t('details.saved'))
  }

  return (
    <ApiForm form={form} onSubmit={save}>
      <Fields form={form} />
      <Group>
        <Button type="submit" loading={form.submitting}>
          {t('details.action')}
        </Button>
      </Group>
    </ApiForm>
  )
}

export function OwnDetails(): ReactNode {
  const { t } = useTranslation('accounts')
  // Not kept, since the form starts from what it is first given.
  const query = useQuery({ queryKey: OWN_KEY, queryFn: () => api.get<SchoolDetails>('/me/details'), gcTime: 0 })
  return (
    <Section title={t('details.title')} description={t('details.description')}>
      <QueryState query={query}>{(details) => <OwnForm details={details} />}</QueryState>
    </Section>
  )
}

interface DetailsDialogProps {
  user: ManagedUser
  onSaved(): Promise<void>
  onClose(): void
}

export function DetailsDialog({ user, onSaved, onClose }: DetailsDialogProps): ReactNode {
  const { t } = useTranslation(['accounts', 'shell'])
  const form = useForm({ initialValues: user.details })

  async function save(values: SchoolDetails): Promise<void> {
    await api.put(apiPath`/admin/users/${user.id}/details`, values)
    await onSaved()
    toast(t('details.saved'))
    onClose()
  }

  return (
    <Modal opened onClose={onClose} title={t('details.of', { name: user.username })}>
      <ApiForm form={form} onSubmit={save}>
        <Fields form={form} />
        <FormActions submitLabel={t('shell:save')} isSubmitting={form.submitting} onCancel={onClose} />
      </ApiForm>
    </Modal>
  )
}
