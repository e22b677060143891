import { Box, Card, Group, Text, Title } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { AssignmentProblem } from '../../../../src/contracts/judge/courses/working.ts'
import { TextLink } from '../../../kit/links.tsx'
import rows from '../../../kit/rows.module.css'
import { QueryState } from '../../../kit/states.tsx'
import { ProblemLabel } from '../../contests/competing/problem-label.tsx'
import classes from '../../table.module.css'
import { useAssignment } from '../assignments/use-assignment.tsx'
import { NotOpen } from './not-open.tsx'
import { colorOf, StatusIcon } from './own-status.tsx'
import { useAssignmentProblems } from './queries.ts'

function Row({ problem }: { problem: AssignmentProblem }): ReactNode {
  const { t } = useTranslation('courses')
  const { id } = useAssignment()
  const { label, title, weight, my_status, my_try_count } = problem
  const facts = [
    t('working.points', { count: weight }),
    my_try_count > 0 && t('working.tries', { count: my_try_count }),
  ]
  return (
    <li className={rows.row}>
      <ProblemLabel problem={{ label, color: null }} />
      <Box flex="1 1 120px" className={classes.name}>
        {title === null ? (
          <Text c="dimmed">{t('working.recalled')}</Text>
        ) : (
          <TextLink to="/assignments/$id/problems/$label" params={{ id, label }} fw={600}>
            {title}
          </TextLink>
        )}
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </Box>
      {my_status && (
        <Group gap={6} wrap="nowrap">
          <StatusIcon status={my_status} />
          <Text size="sm" fw={600} c={colorOf(my_status)}>
            {t(`working.statuses.${my_status}`)}
          </Text>
        </Group>
      )}
    </li>
  )
}

export function ProblemList(): ReactNode {
  const { t } = useTranslation('courses')
  const query = useAssignmentProblems()
  return (
    <Card>
      <Title order={2} size="h3" mb="sm">
        {t('working.problems')}
      </Title>
      <QueryState query={query}>
        {(problems) =>
          problems.length === 0 ? (
            <NotOpen />
          ) : (
            <ol className={rows.rows}>
              {problems.map((problem) => (
                <Row key={problem.id} problem={problem} />
              ))}
            </ol>
          )
        }
      </QueryState>
    </Card>
  )
}
