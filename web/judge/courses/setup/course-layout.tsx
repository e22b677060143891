import { Badge, Box, Group, Stack, Text, Title } from '@mantine/core'
import { Link, Outlet, useLocation } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Course } from '../../../../src/contracts/judge/courses/courses.ts'
import { useTitle } from '../../../kit/page.tsx'
import classes from '../../contests/setup/setup.module.css'
import { TabRow } from '../../contests/setup/tab-row.tsx'
import { isStaff, useCourse, WithCourse } from '../use-course.tsx'

const TABS = ['overview', 'gradebook', 'marks', 'ranking', 'members', 'settings'] as const
type Tab = (typeof TABS)[number]

function tabsOf(course: Course): Tab[] {
  if (!isStaff(course)) return course.shows_ranking ? ['overview', 'marks', 'ranking'] : ['overview', 'marks']
  return TABS.filter((tab) => tab !== 'marks' && (tab !== 'settings' || course.my_role === 'teacher'))
}

function Frame(): ReactNode {
  const { t } = useTranslation('courses')
  const course = useCourse()
  const below = /\/courses\/[^/]+\/([^/]+)/.exec(useLocation().pathname)?.[1]
  const current = TABS.find((tab) => tab === below) ?? 'overview'
  useTitle(current === 'overview' ? course.title : `${t(`setup.tabs.${current}`)} · ${course.title}`)
  const pathOf = (tab: Tab): string => `/courses/${course.id}${tab === 'overview' ? '' : `/${tab}`}`
  const facts = [
    course.term,
    t(`setup.roles.${course.my_role}`),
    course.my_class?.name,
    isStaff(course) && t('setup.students', { count: course.student_count }),
  ]
  return (
    <Stack gap="md">
      <Box className={classes.screenOnly}>
        <Title order={1} className={classes.wrapped}>
          {course.title}
        </Title>
        <Group gap={6} mt={6}>
          {course.archived_at && <Badge color="gray">{t('setup.archived')}</Badge>}
          <Text span size="sm" c="dimmed" className={classes.wrapped}>
            {facts.filter(Boolean).join(' · ')}
          </Text>
        </Group>
      </Box>
      <div className={classes.screenOnly}>
        <TabRow label={t('setup.tabs.label')} open={current}>
          {tabsOf(course).map((tab) => (
            <Link
              key={tab}
              to={pathOf(tab)}
              activeOptions={{ exact: true, includeSearch: false }}
              data-open={tab === current || undefined}
            >
              {t(`setup.tabs.${tab}`)}
            </Link>
          ))}
        </TabRow>
      </div>
      <Outlet />
    </Stack>
  )
}

export function CourseLayout(): ReactNode {
  return (
    <WithCourse>
      <Frame />
    </WithCourse>
  )
}
