import { Alert, Button, Card, Group, Stack, Text } from '@mantine/core'
import { IconArchive, IconUsers } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { CourseRole } from '../../../../src/contracts/judge/courses/courses.ts'
import type { CourseStaffMember } from '../../../../src/contracts/judge/courses/members.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { ButtonLink } from '../../../kit/links.tsx'
import { ProfileLink } from '../../../kit/profile-link.tsx'
import { useUser } from '../../../kit/session.ts'
import { toastError } from '../../../kit/toast.ts'
import classes from '../../contests/setup/setup.module.css'
import { languageName } from '../../languages.ts'
import { AssignmentList } from '../assignments/assignment-list.tsx'
import { useStaff } from '../members/queries.ts'
import { isStaff, maySetUp, useCourse } from '../use-course.tsx'
import { Announcements } from './announcements.tsx'
import { Markdown } from './markdown.tsx'
import { forgetCourse } from './save.ts'

function LeaveButton(): ReactNode {
  const { t } = useTranslation('courses')
  const [{ id, title }, me, navigate] = [useCourse(), useUser(), useNavigate()]
  async function leave(): Promise<void> {
    const action = t('members.leave')
    if (!(await askToConfirm({ title: action, message: t('members.leaveWarning', { title }), action }))) return
    await api.delete(apiPath`/courses/${id}/members/${me.id}`)
    await navigate({ to: '/courses' })
    forgetCourse(id)
  }
  return (
    <Button variant="default" size="xs" mt="md" onClick={() => leave().catch(toastError)}>
      {t('members.leave')}
    </Button>
  )
}

function Facts(): ReactNode {
  const { t } = useTranslation('courses')
  const [course, me] = [useCourse(), useUser()]
  const staff = useStaff(course.id).items
  const withRole = (role: CourseRole): CourseStaffMember[] => staff.filter((each) => each.role === role)
  const namesOf = (role: CourseRole): ReactNode =>
    withRole(role).length > 0 &&
    withRole(role).map((member) => (
      <div key={member.id}>
        <ProfileLink person={member}>{member.name}</ProfileLink>
      </div>
    ))
  const facts = {
    teachers: namesOf('teacher'),
    assistants: namesOf('assistant'),
    class: course.my_class?.name,
    languages: course.languages?.map(languageName).join(', ') ?? t('setup.facts.allLanguages'),
  }
  const own = staff.find(({ id }) => id === me.id)
  const mayLeave = !isStaff(course) || (own && (own.role === 'assistant' || withRole('teacher').length > 1))
  return (
    <Card component="section" aria-label={t('setup.facts.title')}>
      <dl className={`${classes.facts} ${classes.wrapped}`}>
        {(Object.keys(facts) as (keyof typeof facts)[])
          .filter((name) => facts[name])
          .map((name) => (
            <div key={name}>
              <dt>{t(`setup.facts.${name}`)}</dt>
              <dd>{facts[name]}</dd>
            </div>
          ))}
      </dl>
      {mayLeave && !course.archived_at && <LeaveButton />}
    </Card>
  )
}

export function OverviewPage(): ReactNode {
  const { t } = useTranslation('courses')
  const course = useCourse()
  return (
    <div className={classes.overview}>
      <Stack miw={0}>
        {course.archived_at && (
          <Alert role="note" color="gray" icon={<IconArchive aria-hidden />}>
            {t('setup.isArchived')}
          </Alert>
        )}
        {maySetUp(course) && course.student_count === 0 && (
          <Alert role="note" icon={<IconUsers aria-hidden />}>
            <Group justify="space-between" gap="xs">
              <Text size="sm">{t('members.none')}</Text>
              <ButtonLink to="/courses/$id/members" params={{ id: course.id }} size="xs">
                {t('members.add')}
              </ButtonLink>
            </Group>
          </Alert>
        )}
        {course.description_html && (
          <Card>
            <Markdown html={course.description_html} />
          </Card>
        )}
        <AssignmentList course={course} />
        <Announcements />
      </Stack>
      <Facts />
    </div>
  )
}
