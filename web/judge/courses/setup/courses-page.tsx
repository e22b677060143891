import { Badge, Box, Card, Checkbox, Group, SegmentedControl, Text } from '@mantine/core'
import { IconPlus, IconSchool } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { CourseSummary } from '../../../../src/contracts/judge/courses/courses.ts'
import { useAddressChoice } from '../../../kit/address-state.ts'
import { ButtonLink, TextLink } from '../../../kit/links.tsx'
import { Page } from '../../../kit/page.tsx'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import rows from '../../../kit/rows.module.css'
import { useSession } from '../../../kit/session.ts'
import { EmptyState } from '../../../kit/states.tsx'
import classes from '../../contests/setup/setup.module.css'
import { COURSES_KEY } from '../course-key.ts'
import { OwnInvitations } from '../members/own-invitations.tsx'

const SHELVES = ['current', 'archived'] as const

function CourseRow({ course: { id, title, term, my_role, my_class } }: { course: CourseSummary }): ReactNode {
  const { t } = useTranslation('courses')
  return (
    <li className={rows.row}>
      <Box flex="1 1 200px" miw={0} className={classes.wrapped}>
        <TextLink to="/courses/$id" params={{ id }} fw={600}>
          {title}
        </TextLink>
        <Text size="sm" c="dimmed">
          {[term, my_class?.name].filter(Boolean).join(' · ')}
        </Text>
      </Box>
      <Badge color="gray">{t(`setup.roles.${my_role}`)}</Badge>
    </li>
  )
}

export function CoursesPage(): ReactNode {
  const { t } = useTranslation('courses')
  const { can } = useSession()
  const [shelf, setShelf] = useAddressChoice('show', SHELVES)
  const [whose, setWhose] = useAddressChoice('whose', ['mine', 'all'])
  const query = { archived: String(shelf === 'archived'), all: String(whose === 'all') }
  const list = usePagedList<CourseSummary>(COURSES_KEY, '/courses', { query })
  const hint = shelf === 'archived' ? 'archivedHint' : can('setter') ? 'teacherHint' : 'studentHint'
  const actions = (
    <>
      <ButtonLink to="/courses/join" variant={can('setter') ? 'default' : 'filled'}>
        {t('members.join.title')}
      </ButtonLink>
      {can('setter') && (
        <ButtonLink to="/courses/new" leftSection={<IconPlus size={16} aria-hidden />}>
          {t('setup.list.new')}
        </ButtonLink>
      )}
    </>
  )
  return (
    <Page title={t('setup.list.title')} actions={actions}>
      <OwnInvitations />
      <Group justify="space-between" gap="xs">
        <SegmentedControl
          aria-label={t('setup.list.title')}
          data={SHELVES.map((value) => ({ value, label: t(`setup.list.${value}`) }))}
          value={shelf}
          onChange={setShelf}
        />
        {can('admin') && (
          <Checkbox
            label={t('setup.list.all')}
            checked={whose === 'all'}
            onChange={(event) => setWhose(event.currentTarget.checked ? 'all' : 'mine')}
          />
        )}
      </Group>
      <Card>
        <ListState
          list={list}
          empty={<EmptyState icon={IconSchool} title={t('setup.list.none')} description={t(`setup.list.${hint}`)} />}
        >
          {(courses) => (
            <ul className={`${rows.rows} ${rows.flush}`}>
              {courses.map((course) => (
                <CourseRow key={course.id} course={course} />
              ))}
            </ul>
          )}
        </ListState>
      </Card>
      {!can('setter') && list.query.isSuccess && list.items.length === 0 && (
        <Text size="sm" c="dimmed">
          {t('setup.list.toTeach')}{' '}
          <TextLink to="/messages" inherit underline="always">
            {t('setup.list.askAdmins')}
          </TextLink>
        </Text>
      )}
    </Page>
  )
}
