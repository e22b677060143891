import { Button, Modal, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useDisclosure } from '@mantine/hooks'
import { IconPlus } from '@tabler/icons-react'
import { useQueryClient } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { NewProblem, ProblemSetup } from '../../../src/contracts/judge/setting.ts'
import { api } from '../../kit/api.ts'
import { ApiForm, required } from '../../kit/form.tsx'
import { FormActions } from '../../kit/form-actions.tsx'
import { PROBLEMS_KEY } from '../query-keys.ts'

export function NewProblemButton(): ReactNode {
  const { t } = useTranslation(['judge', 'shell'])
  const [isOpen, { open, close }] = useDisclosure()
  const [navigate, queries] = [useNavigate(), useQueryClient()]
  const form = useForm({ initialValues: { title: '' }, validate: { title: required } })
  async function create(values: NewProblem): Promise<void> {
    const { id } = await api.post<ProblemSetup>('/problems', values)
    void queries.invalidateQueries({ queryKey: PROBLEMS_KEY })
    await navigate({ to: '/problems/$id/edit', params: { id } })
  }
  return (
    <>
      <Button variant="default" leftSection={<IconPlus size={16} aria-hidden />} onClick={open}>
        {t('setting.new')}
      </Button>
      <Modal
        opened={isOpen}
        onClose={close}
        title={t('setting.new')}
        closeButtonProps={{ 'aria-label': t('shell:close') }}
      >
        <ApiForm form={form} onSubmit={create}>
          <TextInput label={t('setting.title')} data-autofocus {...form.getInputProps('title')} />
          <FormActions submitLabel={t('setting.create')} isSubmitting={form.submitting} onCancel={close} />
        </ApiForm>
      </Modal>
    </>
  )
}
