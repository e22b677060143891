import { Button, Checkbox, Group, Menu, NativeSelect } from '@mantine/core'
import { IconPrinter, IconUserSearch, IconUsers } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { CourseMember } from '../../../../src/contracts/judge/courses/members.ts'
import { useAddressSearch, useAddressState } from '../../../kit/address-state.ts'
import { apiPath } from '../../../kit/api.ts'
import { showDialog } from '../../../kit/dialog.ts'
import { ButtonLink } from '../../../kit/links.tsx'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import rows from '../../../kit/rows.module.css'
import { SearchInput } from '../../../kit/search-input.tsx'
import { Section } from '../../../kit/section.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { showStudentDetails } from '../student-details.tsx'
import { useClasses } from '../use-classes.ts'
import { courseKey, maySetUp, useCourse } from '../use-course.tsx'
import { InviteDialog, MoveDialog } from './dialogs.tsx'
import { MemberItems } from './member-items.tsx'
import { Named, RowMenu } from './parts.tsx'
import { RosterButton } from './roster-dialog.tsx'

function Students({ students, mayMove }: { students: CourseMember[]; mayMove: boolean }): ReactNode {
  const { t } = useTranslation('courses')
  const course = useCourse()
  const [ticked, setTicked] = useState<string[]>([])
  const shownIds = students.map(({ id }) => id)
  const userIds = shownIds.filter((id) => ticked.includes(id))
  const isAll = userIds.length === shownIds.length
  const move = (): void =>
    showDialog((close) => (
      <MoveDialog courseId={course.id} userIds={userIds} onMoved={() => setTicked([])} onClose={close} />
    ))
  return (
    <>
      {mayMove && (
        <Group justify="space-between" gap="xs" mb="xs" mih={30}>
          <Checkbox
            label={t('members.tickAll')}
            checked={isAll}
            indeterminate={!isAll && userIds.length > 0}
            onChange={() => setTicked(isAll ? [] : shownIds)}
          />
          {userIds.length > 0 && (
            <Button size="xs" variant="light" onClick={move}>
              {t('members.move', { count: userIds.length })}
            </Button>
          )}
        </Group>
      )}
      <ul className={rows.rows}>
        {students.map((student) => {
          const { id, name, username } = student
          const isTicked = userIds.includes(id)
          return (
            <li key={id} className={rows.row}>
              {mayMove && (
                <Checkbox
                  aria-label={name}
                  checked={isTicked}
                  onChange={() => setTicked(isTicked ? userIds.filter((each) => each !== id) : [...userIds, id])}
                />
              )}
              <Named name={name} username={username} details={[student.class?.name]} />
              <RowMenu name={name}>
                <Menu.Item onClick={() => showStudentDetails(course.id, { user_id: id, name })}>
                  {t('members.details')}
                </Menu.Item>
                {maySetUp(course) && <MemberItems member={student} />}
              </RowMenu>
            </li>
          )
        })}
      </ul>
    </>
  )
}

export function StudentsSection(): ReactNode {
  const { t } = useTranslation('courses')
  const course = useCourse()
  const { id, student_count } = course
  const classes = useClasses(id)
  const { text, setText, q } = useAddressSearch()
  const [classId, setClassId] = useAddressState('class')
  const query = { q, class_id: classId || undefined, limit: 50 }
  const list = usePagedList<CourseMember>(courseKey(id, 'members'), apiPath`/courses/${id}/students`, { query })
  const filters = [
    { value: '', label: t('members.allClasses') },
    ...classes.map(({ id, name }) => ({ value: id, label: name })),
    { value: 'none', label: t('members.noClass') },
  ]
  const empty =
    student_count > 0 ? (
      <EmptyState icon={IconUserSearch} title={t('members.noMatch')} description={t('members.noMatchHint')} />
    ) : (
      <EmptyState icon={IconUsers} title={t('members.none')} description={t('members.noneHint')} />
    )
  const actions = maySetUp(course) && (
    <Group gap="xs">
      <Button
        variant="default"
        onClick={() => showDialog((close) => <InviteDialog courseId={id} as="student" onClose={close} />)}
      >
        {t('members.invite.student')}
      </Button>
      <RosterButton />
    </Group>
  )
  return (
    <Section title={t('members.students')} description={t('members.studentsHint')} action={actions}>
      {student_count > 0 && (
        <Group gap="xs" mb="md">
          <SearchInput label={t('members.search')} flex="1 1 200px" value={text} onChange={setText} />
          {classes.length > 0 && (
            <NativeSelect
              aria-label={t('members.class')}
              maw={200}
              data={filters}
              value={classId}
              onChange={(event) => setClassId(event.currentTarget.value)}
            />
          )}
          {maySetUp(course) && (
            <ButtonLink
              to="/courses/$id/members/slips"
              params={{ id }}
              variant="default"
              leftSection={<IconPrinter size={16} aria-hidden />}
            >
              {t('members.slips.title')}
            </ButtonLink>
          )}
        </Group>
      )}
      <ListState list={list} empty={empty}>
        {(students) => <Students students={students} mayMove={maySetUp(course) && classes.length > 0} />}
      </ListState>
    </Section>
  )
}
