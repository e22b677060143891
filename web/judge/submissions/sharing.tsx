import { Button, Card, Group, Switch, Text } from '@mantine/core'
import { useMutation, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Submission } from '../../../src/contracts/judge/submissions.ts'
import { api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { useUser } from '../../kit/session.ts'
import { ShareButton } from '../../kit/share/share-button.tsx'
import { toastError } from '../../kit/toast.ts'
import { titleIn } from '../problems/title.ts'
import { SUBMISSIONS_KEY } from '../query-keys.ts'
import { submissionKey } from './use-submission.ts'

export function Sharing({ submission }: { submission: Submission }): ReactNode {
  const { id, author, is_shared, is_withheld, can_manage } = submission
  const { t } = useTranslation('judge')
  const queries = useQueryClient()
  const user = useUser()
  const language = useLanguage()
  const isOwn = user.id === author?.id
  const share = useMutation({
    mutationFn: (isShared: boolean) => api[isShared ? 'put' : 'delete'](apiPath`/submissions/${id}/sharing`),
    onSuccess: () =>
      Promise.all([submissionKey(id), SUBMISSIONS_KEY].map((queryKey) => queries.invalidateQueries({ queryKey }))),
    onError: toastError,
  })

  /** A manager cannot share it again, so they are asked first. */
  async function stopForAuthor(): Promise<void> {
    const action = t('sharing.stop')
    if (await askToConfirm({ title: action, message: t('sharing.byAuthor'), action })) share.mutate(false)
  }

  if (is_withheld || submission.assignment || user.confinement || (!isOwn && !is_shared)) return null
  const { problem } = submission
  const title = t('sharing.title', { name: author?.display_name, problem: problem && titleIn(problem, language) })
  const offer = is_shared && problem && (
    <ShareButton size="xs" thing={{ kind: 'submission', id, path: `/submissions/${id}`, title }} />
  )
  return (
    <Card>
      {isOwn ? (
        <Group justify="space-between" gap="xs">
          <Switch
            flex="1 1 260px"
            label={t('sharing.label')}
            description={t('sharing.hint')}
            checked={share.isPending ? share.variables : is_shared}
            onChange={(event) => share.isPending || share.mutate(event.currentTarget.checked)}
          />
          {offer}
        </Group>
      ) : (
        <Group justify="space-between" gap="xs">
          <Text size="sm" mr="auto">
            {t('sharing.byAuthor')}
          </Text>
          {offer}
          {can_manage && (
            <Button size="xs" variant="default" loading={share.isPending} onClick={stopForAuthor}>
              {t('sharing.stop')}
            </Button>
          )}
        </Group>
      )}
    </Card>
  )
}
