import { Button, Group } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { CourseInvitation } from '../../../../src/contracts/judge/courses/members.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { LoadMore, usePagedList } from '../../../kit/paged-list.tsx'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { toastError } from '../../../kit/toast.ts'
import { COURSES_KEY } from '../course-key.ts'
import { forgetCourse, saveCourse } from '../setup/save.ts'
import { Named } from './parts.tsx'

function Invitation({ invitation: { id, title, term, role, teachers } }: { invitation: CourseInvitation }): ReactNode {
  const { t } = useTranslation('courses')
  const navigate = useNavigate()
  const accept = useMutation({
    mutationFn: () => api.post(apiPath`/courses/${id}/invitation/accept`),
    onSuccess() {
      forgetCourse(id)
      return navigate({ to: '/courses/$id', params: { id } })
    },
    onError: toastError,
  })
  async function decline(): Promise<void> {
    const action = t('members.invited.decline')
    const isSure = await askToConfirm({
      title: action,
      message: t('members.invited.declineWarning', { title }),
      action,
    })
    if (isSure) await saveCourse(id, 'delete', '/invitation')
  }
  return (
    <li className={rows.row}>
      <Named
        name={title}
        details={[
          term,
          t('members.join.taughtBy', { names: teachers.join(', ') }),
          t('members.invited.as', { role: t(`setup.roles.${role}`) }),
        ]}
      />
      <Group gap="xs">
        <Button size="xs" variant="default" onClick={() => decline().catch(toastError)}>
          {t('members.invited.decline')}
        </Button>
        <Button size="xs" loading={accept.isPending} onClick={() => accept.mutate()}>
          {t('members.invited.accept')}
        </Button>
      </Group>
    </li>
  )
}

export function OwnInvitations(): ReactNode {
  const { t } = useTranslation('courses')
  const list = usePagedList<CourseInvitation>(COURSES_KEY, '/courses/invitations')
  if (list.items.length === 0) return null
  return (
    <Section title={t('members.invited.title')} description={t('members.join.privacy')}>
      <ul className={rows.rows}>
        {list.items.map((invitation) => (
          <Invitation key={invitation.id} invitation={invitation} />
        ))}
      </ul>
      <LoadMore list={list} />
    </Section>
  )
}
