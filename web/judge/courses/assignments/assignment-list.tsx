import { Box, Group, Text } from '@mantine/core'
import { IconClipboardList, IconPlus } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { AssignmentSummary } from '../../../../src/contracts/judge/courses/assignments.ts'
import type { Course } from '../../../../src/contracts/judge/courses/courses.ts'
import { apiPath } from '../../../kit/api.ts'
import { ButtonLink, TextLink } from '../../../kit/links.tsx'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { Time } from '../../../kit/time.tsx'
import classes from '../../contests/setup/setup.module.css'
import { courseKey, isStaff, maySetUp } from '../use-course.tsx'
import { nextTurnOf } from './next-turn.ts'
import { StateBadges } from './state.tsx'

/** The clock alone opens and closes them. */
const POLL_MS = 60_000

function Progress({ assignment, course }: { assignment: AssignmentSummary; course: Course }): ReactNode {
  const { t } = useTranslation('courses')
  const { my_progress, submitter_count, problem_count: total, is_published, phase } = assignment
  if (total === null || !is_published || phase === 'upcoming') return null
  const { tried_count = 0, solved_count = null } = my_progress ?? {}
  function text(): string {
    if (submitter_count !== null) {
      return t('assignments.list.submitters', { number: submitter_count, total: course.student_count })
    }
    if (tried_count === 0) return t('assignments.list.untouched')
    if (solved_count === null) return t('assignments.list.tried', { number: tried_count, total })
    return t('assignments.list.solved', { number: solved_count, total })
  }
  return (
    <Text size="sm" fw={600} c={solved_count === total ? 'green' : undefined}>
      {text()}
    </Text>
  )
}

function Row({ assignment, course }: { assignment: AssignmentSummary; course: Course }): ReactNode {
  const { t } = useTranslation('courses')
  const { id, title, phase, is_exam, my_terms } = assignment
  return (
    <li className={rows.row}>
      <Box flex="1 1 280px" miw={0}>
        <Group gap="2px 8px">
          <TextLink to="/assignments/$id" params={{ id }} fw={600} className={classes.wrapped}>
            {title}
          </TextLink>
          <StateBadges assignment={assignment} />
        </Group>
        <Group gap="0 12px" fz="sm" c="dimmed">
          {phase === 'upcoming' && (
            <span>
              {t('assignments.facts.opens')} <Time value={my_terms.opens_at} />
            </span>
          )}
          <span>
            {t(is_exam ? 'assignments.facts.ends' : 'assignments.facts.due')} <Time value={my_terms.due_at} />
          </span>
          {phase === 'late' && (
            <span>
              {t('assignments.facts.closes')} <Time value={my_terms.closes_at} />
            </span>
          )}
        </Group>
      </Box>
      <Progress assignment={assignment} course={course} />
    </li>
  )
}

/** What is open comes first, the nearest deadline at the top, then what is to come, then the past, newest first. */
function byUrgency(items: AssignmentSummary[]): AssignmentSummary[] {
  const during = (...phases: string[]): AssignmentSummary[] => items.filter(({ phase }) => phases.includes(phase))
  const turnMs = (each: AssignmentSummary): number => Date.parse(nextTurnOf(each) ?? each.my_terms.due_at)
  const open = during('open', 'late').sort((a, b) => turnMs(a) - turnMs(b))
  return [...open, ...during('upcoming'), ...during('closed').reverse()]
}

export function AssignmentList({ course }: { course: Course }): ReactNode {
  const { t } = useTranslation('courses')
  const { id } = course
  const list = usePagedList<AssignmentSummary>(courseKey(id, 'assignments'), apiPath`/courses/${id}/assignments`, {
    query: { limit: 100 },
    refetchInterval: POLL_MS,
  })
  const create = maySetUp(course) && (
    <ButtonLink to="/courses/$id/new-assignment" params={{ id }} leftSection={<IconPlus size={16} aria-hidden />}>
      {t('assignments.new')}
    </ButtonLink>
  )
  const hint = t(maySetUp(course) ? 'assignments.list.noneHintTeacher' : 'assignments.list.noneHint')
  return (
    <Section
      title={t('assignments.list.title')}
      description={t(isStaff(course) ? 'assignments.list.hintStaff' : 'assignments.list.hint')}
      action={create}
    >
      <ListState
        list={list}
        empty={<EmptyState icon={IconClipboardList} title={t('assignments.list.none')} description={hint} />}
      >
        {(items) => (
          <ul className={rows.rows}>
            {byUrgency(items).map((assignment) => (
              <Row key={assignment.id} assignment={assignment} course={course} />
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}
