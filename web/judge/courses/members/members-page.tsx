import { Button, Menu, Stack } from '@mantine/core'
import { IconLock } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { CourseInvitee } from '../../../../src/contracts/judge/courses/members.ts'
import { apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { showDialog } from '../../../kit/dialog.ts'
import { ListState, LoadMore, usePagedList } from '../../../kit/paged-list.tsx'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { toastError } from '../../../kit/toast.ts'
import layout from '../../contests/setup/setup.module.css'
import { saveCourse } from '../setup/save.ts'
import { useClasses } from '../use-classes.ts'
import { courseKey, isStaff, maySetUp, useCourse } from '../use-course.tsx'
import { ClassDialog, InviteDialog } from './dialogs.tsx'
import { JoinCodeSection } from './join-code-section.tsx'
import { MemberItems } from './member-items.tsx'
import { Named, RowMenu } from './parts.tsx'
import { useStaff } from './queries.ts'
import { StudentsSection } from './students-section.tsx'

function ClassesSection(): ReactNode {
  const { t } = useTranslation('courses')
  const course = useCourse()
  const { id } = course
  const classes = useClasses(id)
  async function remove(classId: string, name: string): Promise<void> {
    const action = t('members.classes.delete')
    const isSure = await askToConfirm({ title: action, message: t('members.classes.deleteWarning', { name }), action })
    if (isSure) await saveCourse(id, 'delete', apiPath`/classes/${classId}`)
  }
  return (
    <Section title={t('members.classes.title')} description={t('members.classes.hint')}>
      <Stack gap="sm">
        {classes.length > 0 && (
          <ul className={rows.rows}>
            {classes.map((each) => (
              <li key={each.id} className={rows.row}>
                <Named name={each.name} details={[t('setup.students', { count: each.student_count })]} />
                {maySetUp(course) && (
                  <RowMenu name={each.name}>
                    <Menu.Item
                      onClick={() =>
                        showDialog((close) => <ClassDialog courseId={id} renamed={each} onClose={close} />)
                      }
                    >
                      {t('members.classes.rename')}
                    </Menu.Item>
                    <Menu.Item color="red" onClick={() => remove(each.id, each.name).catch(toastError)}>
                      {t('members.classes.delete')}
                    </Menu.Item>
                  </RowMenu>
                )}
              </li>
            ))}
          </ul>
        )}
        {maySetUp(course) && (
          <Button
            variant="default"
            onClick={() => showDialog((close) => <ClassDialog courseId={id} onClose={close} />)}
          >
            {t('members.classes.add')}
          </Button>
        )}
      </Stack>
    </Section>
  )
}

function StaffSection(): ReactNode {
  const { t } = useTranslation('courses')
  const course = useCourse()
  const list = useStaff(course.id)
  const invite = (): void => showDialog((close) => <InviteDialog courseId={course.id} as="assistant" onClose={close} />)
  return (
    <Section title={t('members.staff.title')} description={t('members.staff.hint')}>
      <Stack gap="sm">
        <ListState list={list} empty={null}>
          {(staff) => (
            <ul className={rows.rows}>
              {staff.map((member) => (
                <li key={member.id} className={rows.row}>
                  <Named name={member.name} username={member.username} details={[t(`setup.roles.${member.role}`)]} />
                  {maySetUp(course) && (
                    <RowMenu name={member.name}>
                      <MemberItems member={member} />
                    </RowMenu>
                  )}
                </li>
              ))}
            </ul>
          )}
        </ListState>
        {maySetUp(course) && (
          <Button variant="default" onClick={invite}>
            {t('members.invite.staff')}
          </Button>
        )}
      </Stack>
    </Section>
  )
}

function InviteesSection(): ReactNode {
  const { t } = useTranslation('courses')
  const course = useCourse()
  const list = usePagedList<CourseInvitee>(courseKey(course.id, 'members'), apiPath`/courses/${course.id}/invitations`)
  const withdraw = (id: string): Promise<unknown> =>
    saveCourse(course.id, 'delete', apiPath`/invitations/${id}`).catch(toastError)
  if (list.items.length === 0) return null
  return (
    <Section title={t('members.invite.waiting')} description={t('members.invite.hint')}>
      <ul className={rows.rows}>
        {list.items.map(({ id, name, username, role, class: placed }) => (
          <li key={id} className={rows.row}>
            <Named name={name} username={username} details={[t(`setup.roles.${role}`), placed?.name]} />
            {maySetUp(course) && (
              <Button
                size="xs"
                variant="default"
                aria-label={`${t('members.invite.withdraw')}: ${name}`}
                onClick={() => withdraw(id)}
              >
                {t('members.invite.withdraw')}
              </Button>
            )}
          </li>
        ))}
      </ul>
      <LoadMore list={list} />
    </Section>
  )
}

export function MembersPage(): ReactNode {
  const { t } = useTranslation('courses')
  if (!isStaff(useCourse())) return <EmptyState icon={IconLock} title={t('members.staffOnly')} />
  return (
    <div className={layout.overview}>
      <StudentsSection />
      <Stack miw={0}>
        <JoinCodeSection />
        <ClassesSection />
        <StaffSection />
        <InviteesSection />
      </Stack>
    </div>
  )
}
