import { Button, type ButtonProps, Group, Modal, Text } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconRefresh } from '@tabler/icons-react'
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Rejudge, RejudgeCount } from '../../../src/contracts/judge/rejudges.ts'
import type { Submission, SubmissionFilter } from '../../../src/contracts/judge/submissions.ts'
import { api } from '../../kit/api.ts'
import { errorText } from '../../kit/error-text.ts'
import { useSession } from '../../kit/session.ts'
import { toast, toastError } from '../../kit/toast.ts'
import { FilterFields } from '../submissions/filter-fields.tsx'
import { submissionKey } from '../submissions/use-submission.ts'

const icon = <IconRefresh size={16} aria-hidden />

function RejudgeForm({ initial, onCancel }: { initial: SubmissionFilter; onCancel(): void }): ReactNode {
  const { t } = useTranslation(['judge', 'shell'])
  const navigate = useNavigate()
  const [filter, setFilter] = useState(initial)
  const needsProblem = !useSession().can('admin') && !filter.problem_id
  const matches = useQuery({
    queryKey: ['judge', 'rejudge-count', filter],
    queryFn: ({ signal }) => api.get<RejudgeCount>('/rejudges/count', { query: filter, signal }),
    enabled: !needsProblem,
    gcTime: 0,
  })
  const start = useMutation({
    mutationFn: () => api.post<Rejudge>('/rejudges', filter),
    onSuccess: ({ id }) => navigate({ to: '/rejudges/$id', params: { id } }),
    onError: toastError,
  })
  const count = matches.data?.count
  const counted = count === undefined ? t('shell:loading') : t('rejudge.matches', { count })
  return (
    <>
      <Text size="sm" mb="sm">
        {t('rejudge.explanation')}
      </Text>
      <FilterFields
        filter={filter}
        onChange={(field, value) => setFilter({ ...filter, [field]: value || undefined })}
        hasProblem={!initial.problem_id}
        hasAuthor
      />
      <Text role="status" size="sm" fw={600} c={matches.error ? 'red' : undefined}>
        {needsProblem ? t('rejudge.chooseProblem') : matches.error ? errorText(matches.error) : counted}
      </Text>
      <Group justify="flex-end" gap="xs" mt="md">
        <Button variant="default" onClick={onCancel}>
          {t('shell:cancel')}
        </Button>
        <Button disabled={!count} loading={start.isPending} onClick={() => start.mutate()}>
          {t('rejudge.start')}
        </Button>
      </Group>
    </>
  )
}

/** Lets a manager narrow `filter` and see how many submissions match, then starts the rejudge and opens its page. */
export function RejudgeButton({ filter, ...button }: ButtonProps & { filter: SubmissionFilter }): ReactNode {
  const { t } = useTranslation('judge')
  const [isOpen, { open, close }] = useDisclosure()
  return (
    <>
      <Button variant="default" leftSection={icon} {...button} onClick={open}>
        {button.children ?? t('rejudge.open')}
      </Button>
      <Modal opened={isOpen} onClose={close} title={t('rejudge.dialog')} centered>
        <RejudgeForm initial={filter} onCancel={close} />
      </Modal>
    </>
  )
}

export function RejudgeOneButton({ submission: { id, is_being_rejudged } }: { submission: Submission }): ReactNode {
  const { t } = useTranslation('judge')
  const queries = useQueryClient()
  const start = useMutation({
    mutationFn: () => api.post('/rejudges', { submission_id: id }),
    async onSuccess() {
      await queries.invalidateQueries({ queryKey: submissionKey(id) })
      toast(t('rejudge.queued'))
    },
    onError: toastError,
  })
  return (
    <Button variant="default" leftSection={icon} loading={start.isPending} onClick={() => start.mutate()}>
      {t(is_being_rejudged ? 'rejudge.again' : 'rejudge.one')}
    </Button>
  )
}
