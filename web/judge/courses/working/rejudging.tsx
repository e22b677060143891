import { Button, Group, Text } from '@mantine/core'
import { IconRefresh } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { WorkRejudgeFilter } from '../../../../src/contracts/judge/courses/working.ts'
import type { Rejudge } from '../../../../src/contracts/judge/rejudges.ts'
import { apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { fieldErrors } from '../../../kit/form.tsx'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { Time } from '../../../kit/time.tsx'
import { toast, toastError } from '../../../kit/toast.ts'
import { Scope, Tally } from '../../rejudging/summary.tsx'
import { assignmentKey, useAssignment } from '../assignments/use-assignment.tsx'
import { useSave } from '../assignments/use-save.ts'
import { isStaff } from '../use-course.tsx'

export function RejudgeWorkButton({ filter, onQueued }: { filter: WorkRejudgeFilter; onQueued?(): void }): ReactNode {
  const { t } = useTranslation(['courses', 'judge'])
  const assignment = useAssignment()
  const save = useSave()
  const starting = useMutation({
    mutationFn: () => save('post', '/rejudges', filter),
    onSuccess() {
      toast(t('judge:rejudge.queued'))
      onQueued?.()
    },
    onError: (error) => (fieldErrors(error).label ? toast(t('judge:submissions.noMatch')) : toastError(error)),
  })
  async function ask(): Promise<void> {
    const scope = filter.submission_id ? 'one' : Object.values(filter).some(Boolean) ? 'some' : 'all'
    const message = `${t(`working.rejudge.${scope}`)} ${t('working.rejudge.effect')}`
    if (await askToConfirm({ title: t('judge:rejudge.title'), message, action: t('judge:rejudge.start') }))
      starting.mutate()
  }
  if (!isStaff(assignment) || assignment.course.is_archived) return null
  return (
    <Button
      size="xs"
      variant="default"
      leftSection={<IconRefresh size={14} aria-hidden />}
      loading={starting.isPending}
      onClick={ask}
    >
      {t('judge:rejudge.open')}
    </Button>
  )
}

/** Nothing until there is one. */
export function Rejudges(): ReactNode {
  const { t } = useTranslation(['courses', 'judge'])
  const { id } = useAssignment()
  const save = useSave()
  const list = usePagedList<Rejudge>(assignmentKey(id, 'work'), apiPath`/assignments/${id}/rejudges`, {
    query: { limit: 3 },
  })
  async function stop(rejudgeId: string): Promise<void> {
    const action = t('judge:rejudge.stop')
    if (!(await askToConfirm({ title: action, message: t('judge:rejudge.stopHint'), action }))) return
    await save('post', apiPath`/rejudges/${rejudgeId}/cancel`).catch(toastError)
  }
  if (list.items.length === 0) return null
  return (
    <Section title={t('judge:rejudge.list')} description={t('working.rejudge.effect')}>
      <ListState list={list} empty={null}>
        {(items) => (
          <ul className={rows.rows}>
            {items.map((rejudge) => (
              <li key={rejudge.id} className={rows.row}>
                <Text size="sm" flex="1 1 200px">
                  <Scope rejudge={rejudge} /> · <Time value={rejudge.created_at} format="relative" />
                </Text>
                <Group gap="xs">
                  <Tally rejudge={rejudge} />
                  {rejudge.status === 'running' && (
                    <Button size="xs" variant="default" onClick={() => stop(rejudge.id)}>
                      {t('judge:rejudge.stop')}
                    </Button>
                  )}
                </Group>
              </li>
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}
