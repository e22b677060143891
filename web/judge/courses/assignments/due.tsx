import { Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { AssignmentSummary } from '../../../../src/contracts/judge/courses/assignments.ts'
import { TextLink } from '../../../kit/links.tsx'
import { usePagedList } from '../../../kit/paged-list.tsx'
import { Time } from '../../../kit/time.tsx'
import classes from '../../contests/setup/setup.module.css'
import { COURSES_KEY } from '../course-key.ts'
import { nextTurnOf } from './next-turn.ts'

export function useDueAssignments(limit: number): AssignmentSummary[] {
  return usePagedList<AssignmentSummary>(COURSES_KEY, '/assignments', { query: { limit } }).items
}

export function DueAssignment({ assignment }: { assignment: AssignmentSummary }): ReactNode {
  const { t } = useTranslation('judge')
  const { id, title, course, phase, problem_count, my_progress } = assignment
  const isSolved = problem_count !== null && my_progress?.solved_count === problem_count
  const turn = nextTurnOf(assignment)
  return (
    <Group justify="space-between" gap="0 8px" mih={24}>
      <TextLink to="/assignments/$id" params={{ id }} size="sm" fw={600} className={classes.wrapped}>
        {course.title} · {title}
      </TextLink>
      <Text size="sm" c={isSolved ? 'green' : 'dimmed'}>
        {t(`home.dueStates.${isSolved ? 'solved' : phase}`)} {!isSolved && turn && <Time value={turn} />}
      </Text>
    </Group>
  )
}
