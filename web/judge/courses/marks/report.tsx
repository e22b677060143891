import { Badge, Box, Card, Group, Stack, Table, Text, Title } from '@mantine/core'
import { IconCalendarTime, IconLock } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { lazy, type ReactNode, Suspense } from 'react'
import { useTranslation } from 'react-i18next'
import type { MarkReport, ProblemReport } from '../../../../src/contracts/judge/courses/marks.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { useDraft } from '../../../kit/draft.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { TextLink } from '../../../kit/links.tsx'
import { ProfileLink } from '../../../kit/profile-link.tsx'
import { EmptyState, LoadingState, QueryState } from '../../../kit/states.tsx'
import { Time } from '../../../kit/time.tsx'
import { VerdictLabel } from '../../submissions/verdict.tsx'
import table from '../../table.module.css'
import { assignmentKey, useAssignment } from '../assignments/use-assignment.tsx'
import { withOwnTitle } from '../own-title.ts'
import { isStaff } from '../use-course.tsx'
import { MarkingBar } from './marking-bar.tsx'
import { OverrideButtons, OverrideNote } from './override.tsx'
import { Points } from './points.tsx'

/** It brings the editor. */
const CountingSource = lazy(async () => ({ default: (await import('./counting-source.tsx')).CountingSource }))

function Tries({ problem: { tries, try_count } }: { problem: ProblemReport }): ReactNode {
  const { t } = useTranslation('courses')
  const { id } = useAssignment()
  if (tries.length === 0) {
    return (
      <Text size="sm" c="dimmed" mt="xs">
        {t('marks.flags.none')}
      </Text>
    )
  }
  return (
    <Table className={table.table} mt="xs" layout="fixed">
      {try_count > tries.length && (
        <Table.Caption>{t('marks.report.more', { shown: tries.length, all: try_count })}</Table.Caption>
      )}
      <Table.Thead>
        <Table.Tr>
          <Table.Th>{t('marks.report.submitted')}</Table.Th>
          <Table.Th>{t('marks.report.verdict')}</Table.Th>
          <Table.Th className={table.number} w={60}>
            {t('marks.points')}
          </Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {tries.map(({ submission_id, submitted_at, verdict, points, is_late, penalty_percent, is_counting }) => (
          <Table.Tr key={submission_id}>
            <Table.Td>
              <Group gap={6}>
                <TextLink
                  to="/assignments/$id/submissions/$submissionId"
                  params={{ id, submissionId: submission_id }}
                  size="sm"
                >
                  <Time value={submitted_at} />
                </TextLink>
                {is_counting && <Badge>{t('marks.report.counts')}</Badge>}
                {is_late && <Badge color="orange">{t('marks.report.late', { percent: penalty_percent })}</Badge>}
              </Group>
            </Table.Td>
            <Table.Td>
              <VerdictLabel verdict={verdict} status={verdict ? 'done' : 'queued'} />
            </Table.Td>
            <Table.Td className={table.number} fw={is_counting ? 600 : 400}>
              {points}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  )
}

function Sheet({ report }: { report: MarkReport }): ReactNode {
  const { t } = useTranslation('courses')
  const assignment = useAssignment()
  const language = useLanguage()
  const [showsCode, setShowsCode] = useDraft('marking-shows-code', true)
  const { student, mark, problems, withheld, may_override, due_at } = report
  if (!mark) {
    const reason = withheld ?? 'held'
    const icon = reason === 'held' ? IconLock : IconCalendarTime
    return (
      <Card>
        <EmptyState icon={icon} title={t(`marks.withheld.${reason}`)} description={t(`marks.withheld.${reason}Hint`)} />
      </Card>
    )
  }
  const whose = { assignmentId: assignment.id, student }
  return (
    <Stack gap="sm">
      {isStaff(assignment) && <MarkingBar report={report} showsCode={showsCode} onShowCode={setShowsCode} />}
      <Card>
        <Group gap="sm">
          <Box flex="1 1 200px" className={table.name}>
            <Title order={2}>{student.name}</Title>
            <Text size="sm" c="dimmed">
              <ProfileLink person={student}>{student.username}</ProfileLink>
              {' · '}
              {[student.class_name, t('marks.due')].filter(Boolean).join(' · ')} <Time value={due_at} />
            </Text>
          </Box>
          {withheld === 'held' && <Badge color="gray">{t('marks.book.held')}</Badge>}
          <Text fz={24} fw={700}>
            <Points mark={mark} maxPoints={mark.max_points} isPlain />
          </Text>
          {may_override && (
            <OverrideButtons subject={{ ...whose, problemId: undefined, name: t('marks.total'), mark }} />
          )}
        </Group>
        <OverrideNote mark={mark} />
      </Card>
      {problems.map((problem) => {
        const { title } = withOwnTitle(problem, language)
        const name = title === null ? problem.label : `${problem.label}. ${title}`
        const counting = problem.tries.find(({ is_counting }) => is_counting)
        return (
          <Card key={problem.id} component="section" aria-label={name}>
            <Group gap="sm">
              <Title order={3} flex="1 1 160px" className={table.name}>
                {name}
              </Title>
              <Text fw={600}>
                <Points mark={problem} maxPoints={problem.max_points} />
              </Text>
              {may_override && <OverrideButtons subject={{ ...whose, problemId: problem.id, name, mark: problem }} />}
            </Group>
            <OverrideNote mark={problem} />
            <Tries problem={problem} />
            {counting && showsCode && isStaff(assignment) && (
              <Suspense fallback={<LoadingState />}>
                <CountingSource id={counting.submission_id} />
              </Suspense>
            )}
          </Card>
        )
      })}
    </Stack>
  )
}

export function Report({ userId }: { userId: string }): ReactNode {
  const { id } = useAssignment()
  const query = useQuery({
    queryKey: [...assignmentKey(id, 'marks'), userId],
    queryFn: () => api.get<MarkReport>(apiPath`/assignments/${id}/marks/${userId}`),
    staleTime: 0,
  })
  return <QueryState query={query}>{(report) => <Sheet report={report} />}</QueryState>
}
