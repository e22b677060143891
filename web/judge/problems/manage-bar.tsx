import { Badge, Button, Group, Switch } from '@mantine/core'
import { IconEyeOff, IconWorld } from '@tabler/icons-react'
import { useMutation, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem, ProblemChange } from '../../../src/contracts/judge/problems.ts'
import { API_ROOT, api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { toast, toastError } from '../../kit/toast.ts'
import { PROBLEMS_KEY } from '../query-keys.ts'

/** What shows something to others asks first, since it cannot be unseen. */
export function ManageBar({ problem }: { problem: Problem }): ReactNode {
  const { t } = useTranslation('judge')
  const queries = useQueryClient()
  const isPublic = problem.visibility === 'public'
  const update = useMutation({
    mutationFn: (change: ProblemChange) => api.patch(apiPath`/problems/${problem.id}`, change),
    async onSuccess(_, { visibility }) {
      await queries.invalidateQueries({ queryKey: PROBLEMS_KEY })
      if (visibility) toast(t(`manage.now.${visibility}`))
    },
    onError: toastError,
  })
  const packagePath = apiPath`/problems/${problem.id}/package`
  // Asked first, because a download that the browser runs has nowhere to show a refusal.
  const download = useMutation({
    mutationFn: () => api.get(packagePath, { query: { dry_run: 'true' } }),
    onSuccess: () => Object.assign(document.createElement('a'), { href: API_ROOT + packagePath, download: '' }).click(),
    onError: toastError,
  })
  const confirm = (what: 'publish' | 'openSolutions'): Promise<boolean> =>
    askToConfirm({
      title: t(`manage.${what}.title`),
      message: t(`manage.${what}.message`),
      action: t(`manage.${what}.action`),
      isDestructive: false,
    })

  async function toggleVisibility(): Promise<void> {
    if (isPublic || (await confirm('publish'))) update.mutate({ visibility: isPublic ? 'hidden' : 'public' })
  }

  async function toggleSolutions(): Promise<void> {
    const areOpen = problem.are_solutions_open
    if (areOpen || (await confirm('openSolutions'))) update.mutate({ are_solutions_open: !areOpen })
  }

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
        onChange={toggleSolutions}
      />
      <Button
        size="compact-sm"
        fz="xs"
        variant="default"
        loading={download.isPending}
        onClick={() => download.mutate()}
      >
        {t('manage.export')}
      </Button>
      <Button
        size="compact-sm"
        fz="xs"
        variant={isPublic ? 'default' : 'filled'}
        loading={update.isPending}
        onClick={toggleVisibility}
      >
        {t(isPublic ? 'manage.hide' : 'manage.publish.action')}
      </Button>
    </Group>
  )
}
