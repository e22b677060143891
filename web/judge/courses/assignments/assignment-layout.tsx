import { Box, Group, Stack, Text, Title } from '@mantine/core'
import { Link, Outlet, useLocation } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Assignment } from '../../../../src/contracts/judge/courses/assignments.ts'
import { TextLink } from '../../../kit/links.tsx'
import { useTitle } from '../../../kit/page.tsx'
import { useUser } from '../../../kit/session.ts'
import classes from '../../contests/setup/setup.module.css'
import { TabRow } from '../../contests/setup/tab-row.tsx'
import { ExamGate } from '../exams/exam-gate.tsx'
import { isStaff } from '../use-course.tsx'
import { Countdown, StateBadges } from './state.tsx'
import { useAssignment, WithAssignment } from './use-assignment.tsx'

const TABS = ['overview', 'submissions', 'marks', 'extensions', 'exam', 'similarity', 'settings'] as const
type Tab = (typeof TABS)[number]

function tabsOf(assignment: Assignment, isSitting: boolean): Tab[] {
  const staff = isStaff(assignment)
  const shown: Record<Tab, boolean> = {
    overview: true,
    submissions: true,
    marks: !isSitting,
    extensions: staff && !assignment.is_exam,
    exam: staff && assignment.is_exam,
    similarity: staff,
    settings: assignment.my_role === 'teacher',
  }
  return TABS.filter((tab) => shown[tab])
}

function Frame(): ReactNode {
  const { t } = useTranslation('courses')
  const assignment = useAssignment()
  const { id, title, course } = assignment
  const isSitting = Boolean(useUser().confinement)
  const below = /\/assignments\/[^/]+\/([^/]+)/.exec(useLocation().pathname)?.[1]
  const current = TABS.find((tab) => tab === below) ?? 'overview'
  useTitle(`${current === 'overview' ? course.title : t(`assignments.tabs.${current}`)} · ${title}`)
  const pathOf = (tab: Tab): string => `/assignments/${id}${tab === 'overview' ? '' : `/${tab}`}`
  return (
    <Stack gap="md">
      <Group justify="space-between" gap="xs" className={classes.screenOnly}>
        <Box flex="1 1 260px" miw={0} className={classes.wrapped}>
          {isSitting ? (
            <Text size="sm" c="dimmed">
              {course.title}
            </Text>
          ) : (
            <TextLink to="/courses/$id" params={{ id: course.id }} size="sm" fw={600}>
              {course.title}
            </TextLink>
          )}
          <Title order={1}>{title}</Title>
          <Group gap={6} mt={6}>
            <StateBadges assignment={assignment} />
          </Group>
        </Box>
        <Countdown assignment={assignment} />
      </Group>
      {assignment.is_exam && <ExamGate assignmentId={id} />}
      <div className={classes.screenOnly}>
        <TabRow label={t('assignments.tabs.label')} open={current}>
          {tabsOf(assignment, isSitting).map((tab) => (
            <Link
              key={tab}
              to={pathOf(tab)}
              activeOptions={{ exact: true, includeSearch: false }}
              data-open={tab === current || undefined}
            >
              {t(`assignments.tabs.${tab}`)}
            </Link>
          ))}
        </TabRow>
      </div>
      <Outlet />
    </Stack>
  )
}

export function AssignmentLayout(): ReactNode {
  return (
    <WithAssignment>
      <Frame />
    </WithAssignment>
  )
}
