import { Button, type ButtonProps, Checkbox, Modal, Text, Textarea } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useDisclosure } from '@mantine/hooks'
import { IconRefresh } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type {
  ContestRejudge,
  ContestRejudgeCount,
  ContestRejudgeFilter,
} from '../../../../src/contracts/judge/contests/jury-rejudges.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { errorText } from '../../../kit/error-text.ts'
import { ApiForm, required } from '../../../kit/form.tsx'
import { FormActions } from '../../../kit/form-actions.tsx'
import { contestKey, useContest } from '../use-contest.tsx'
import { RunFilterFields } from './run-filter.tsx'

function RejudgeForm({ initial, onCancel }: { initial: ContestRejudgeFilter; onCancel(): void }): ReactNode {
  const { t } = useTranslation(['contests', 'shell'])
  const { id } = useContest()
  const navigate = useNavigate()
  const [filter, setFilter] = useState(initial)
  const form = useForm({ initialValues: { reason: '', includes_overridden: false }, validate: { reason: required } })
  const path = apiPath`/contests/${id}/jury/rejudges`
  const { data, error } = useQuery({
    queryKey: [...contestKey(id, 'rejudges'), 'count', filter],
    queryFn: ({ signal }) => api.get<ContestRejudgeCount>(`${path}/count`, { query: filter, signal }),
    gcTime: 0,
  })
  const overridden = data?.overridden_count ?? 0
  const includes_overridden = overridden > 0 && form.values.includes_overridden
  const count = data && data.count + (includes_overridden ? overridden : 0)
  const counted = count === undefined ? t('shell:loading') : t('jury.rejudge.matches', { count })

  async function start({ reason }: typeof form.values): Promise<void> {
    // The count says why. An error would name a field of the filter, which the form does not hold.
    if (count === 0 && overridden === 0) return
    const rejudge = await api.post<ContestRejudge>(path, { ...filter, includes_overridden, reason })
    await navigate({ to: '/contests/$id/jury/rejudges/$rejudgeId', params: { id, rejudgeId: rejudge.id } })
  }
  return (
    <ApiForm form={form} onSubmit={start}>
      <Text size="sm">{t('jury.rejudge.explanation')}</Text>
      {!initial.run_id && (
        <RunFilterFields
          filter={filter}
          onChange={(field, value) => setFilter({ ...filter, [field]: value || undefined })}
        />
      )}
      {overridden > 0 && (
        <Checkbox
          label={t('jury.rejudge.includeOverridden', { count: overridden })}
          {...form.getInputProps('includes_overridden', { type: 'checkbox' })}
        />
      )}
      <Text role="status" size="sm" fw={600} c={error ? 'red' : undefined}>
        {error ? errorText(error) : counted}
      </Text>
      <Textarea label={t('shell:reason')} rows={2} maxLength={500} {...form.getInputProps('reason')} />
      <FormActions submitLabel={t('jury.rejudge.start')} isSubmitting={form.submitting} onCancel={onCancel} />
    </ApiForm>
  )
}

/** Lets a judge narrow `filter` and see how many runs match, then starts the rejudge and opens its page. */
export function RejudgeRunsButton({ filter, ...button }: ButtonProps & { filter: ContestRejudgeFilter }): ReactNode {
  const { t } = useTranslation('contests')
  const { finalized_at, is_imported } = useContest()
  const [isOpen, { open, close }] = useDisclosure()
  if (finalized_at || is_imported) return null
  return (
    <>
      <Button variant="default" leftSection={<IconRefresh size={16} aria-hidden />} {...button} onClick={open}>
        {t('jury.rejudge.open')}
      </Button>
      <Modal
        opened={isOpen}
        onClose={close}
        title={t(filter.run_id ? 'jury.rejudge.dialogOne' : 'jury.rejudge.dialog')}
        centered
        closeOnClickOutside={false}
      >
        <RejudgeForm initial={filter} onCancel={close} />
      </Modal>
    </>
  )
}
