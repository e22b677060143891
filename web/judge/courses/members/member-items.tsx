import { Menu } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { CourseMember, CourseStaffMember, StudentSlip } from '../../../../src/contracts/judge/courses/members.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { showDialog } from '../../../kit/dialog.ts'
import { useUser } from '../../../kit/session.ts'
import { toastError } from '../../../kit/toast.ts'
import { saveCourse } from '../setup/save.ts'
import { useCourse } from '../use-course.tsx'
import { MemberDialog, PasswordDialog } from './dialogs.tsx'

/** What a teacher may do to a member. */
export function MemberItems({ member }: { member: CourseStaffMember & Partial<CourseMember> }): ReactNode {
  const { t } = useTranslation('courses')
  const [{ id }, me] = [useCourse(), useUser()]
  const path = apiPath`/members/${member.id}`
  const ask = (deed: 'reset' | 'remove'): Promise<boolean> =>
    askToConfirm({
      title: t(`members.${deed}.title`, { name: member.name }),
      message: t(`members.${deed}.message`),
      action: t(`members.${deed}.action`),
    })
  async function reset(): Promise<void> {
    if (!(await ask('reset'))) return
    const slip = await api.post<StudentSlip>(`${apiPath`/courses/${id}`}${path}/reset-password`)
    showDialog((close) => <PasswordDialog slip={slip} onClose={close} />)
  }
  async function remove(): Promise<void> {
    if (await ask('remove')) await saveCourse(id, 'delete', path)
  }
  return (
    <>
      <Menu.Item onClick={() => showDialog((close) => <MemberDialog courseId={id} member={member} onClose={close} />)}>
        {t('members.edit')}
      </Menu.Item>
      {member.can_reset_password && (
        <Menu.Item onClick={() => reset().catch(toastError)}>{t('members.reset.action')}</Menu.Item>
      )}
      {member.id !== me.id && (
        <Menu.Item color="red" onClick={() => remove().catch(toastError)}>
          {t('members.remove.action')}
        </Menu.Item>
      )}
    </>
  )
}
