import { Alert, Badge, Button, type ButtonProps, Group, Modal, Switch } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconEyeOff, IconWorld } from '@tabler/icons-react'
import { useMutation, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem, ProblemChange } from '../../../src/contracts/judge/problems.ts'
import { API_ROOT, api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { ButtonLink } from '../../kit/links.tsx'
import { toast, toastError } from '../../kit/toast.ts'
import { PROBLEMS_KEY } from '../query-keys.ts'
import { RejudgeButton } from '../rejudging/rejudge-button.tsx'
import { VerificationPanel } from '../setting/verification.tsx'
import { ObstacleNotice } from '../status/judge-notice.tsx'

const SMALL = { size: 'compact-sm', fz: 'xs' }

type Question = 'publish' | 'openSolutions'

/** What shows something to others asks first, since it cannot be unseen. */
function useAccess({ id }: Pick<Problem, 'id'>): {
  isPending: boolean
  change(change: ProblemChange, question?: Question): Promise<void>
} {
  const { t } = useTranslation('judge')
  const queries = useQueryClient()
  const update = useMutation({
    mutationFn: (change: ProblemChange) => api.patch(apiPath`/problems/${id}`, change),
    async onSuccess(_, { visibility }) {
      await queries.invalidateQueries({ queryKey: PROBLEMS_KEY })
      if (visibility) toast(t(`manage.now.${visibility}`))
    },
    onError: toastError,
  })
  const confirm = (what: Question): Promise<boolean> =>
    askToConfirm({
      title: t(`manage.${what}.title`),
      message: t(`manage.${what}.message`),
      action: t(`manage.${what}.action`),
      isDestructive: false,
    })

  return {
    isPending: update.isPending,
    async change(change, question) {
      if (!question || (await confirm(question))) update.mutate(change)
    },
  }
}

export function VisibilityButton({
  problem,
  ...look
}: { problem: Pick<Problem, 'id' | 'visibility'> } & ButtonProps): ReactNode {
  const { t } = useTranslation('judge')
  const { isPending, change } = useAccess(problem)
  const isPublic = problem.visibility === 'public'
  const toggle = (): Promise<void> =>
    isPublic ? change({ visibility: 'hidden' }) : change({ visibility: 'public' }, 'publish')
  return (
    <Button {...look} variant={isPublic ? 'default' : 'filled'} loading={isPending} onClick={toggle}>
      {t(isPublic ? 'manage.hide' : 'manage.publish.action')}
    </Button>
  )
}

export function ManageBar({ problem }: { problem: Problem }): ReactNode {
  const { t } = useTranslation(['judge', 'shell'])
  const { change } = useAccess(problem)
  const [isVerifying, verifying] = useDisclosure()
  const isPublic = problem.visibility === 'public'
  const areOpen = problem.are_solutions_open
  const packagePath = apiPath`/problems/${problem.id}/package`
  // Asked first, because a download that the browser runs has nowhere to show a refusal.
  const download = useMutation({
    mutationFn: () => api.get<{ differences: string[] }>(packagePath, { query: { dry_run: 'true' } }),
    onSuccess: () => Object.assign(document.createElement('a'), { href: API_ROOT + packagePath, download: '' }).click(),
    onError: toastError,
  })

  const differences = download.data?.differences ?? []

  const Picture = isPublic ? IconWorld : IconEyeOff
  return (
    <Group gap="sm" px="sm" py={8} bg="var(--page-background)" bdrs="md">
      <Badge color={isPublic ? 'teal' : 'yellow'} leftSection={<Picture size={13} aria-hidden />} mr="auto">
        {t(`problem.${problem.visibility}`)}
      </Badge>
      <Switch
        size="xs"
        label={t('manage.solutionsOpen')}
        checked={problem.are_solutions_open}
        onChange={() => change({ are_solutions_open: !areOpen }, areOpen ? undefined : 'openSolutions')}
      />
      <ButtonLink {...SMALL} variant="default" to="/problems/$id/edit" params={{ id: problem.id }}>
        {t('manage.edit')}
      </ButtonLink>
      <Button {...SMALL} variant="default" onClick={verifying.open}>
        {t('manage.verify')}
      </Button>
      {problem.submission_count > 0 && <RejudgeButton {...SMALL} filter={{ problem_id: problem.id }} />}
      <Button {...SMALL} variant="default" loading={download.isPending} onClick={() => download.mutate()}>
        {t('manage.export')}
      </Button>
      <VisibilityButton {...SMALL} problem={problem} />
      <ObstacleNotice problemId={problem.id} />
      {differences.length > 0 && (
        <Alert color="yellow" w="100%">
          {t('manage.exportDiffers', { list: differences.join('; ') })}
        </Alert>
      )}
      <Modal
        opened={isVerifying}
        onClose={verifying.close}
        size="lg"
        title={t('setting.verify')}
        closeButtonProps={{ 'aria-label': t('shell:close') }}
      >
        <VerificationPanel problem={problem} />
      </Modal>
    </Group>
  )
}
