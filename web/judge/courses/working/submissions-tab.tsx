import { Box, Card, Group, Select, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { VERDICTS } from '../../../../src/contracts/verdicts.ts'
import { useAddressState } from '../../../kit/address-state.ts'
import { StudentSelect } from '../assignments/student-select.tsx'
import { useAssignment } from '../assignments/use-assignment.tsx'
import { isStaff } from '../use-course.tsx'
import { useAssignmentProblems } from './queries.ts'
import { Rejudges, RejudgeWorkButton } from './rejudging.tsx'
import { WorkList } from './work-list.tsx'

/** Two to a row on a phone. */
const FILTER_WIDTH = { flex: '1 1 130px', maw: 220 }

export function SubmissionsTab(): ReactNode {
  const { t } = useTranslation(['courses', 'judge'])
  const assignment = useAssignment()
  const staff = isStaff(assignment)
  const problems = useAssignmentProblems().data ?? []
  const [label, setLabel] = useAddressState('label')
  const [username, setUsername] = useAddressState('username')
  const [verdict, setVerdict] = useAddressState('verdict')
  const filter = {
    label: label || undefined,
    username: (staff && username) || undefined,
    verdict: VERDICTS.find((known) => known === verdict),
  }
  const choice = (name: string, value: string | undefined, set: (next: string) => void) => ({
    ...{ size: 'xs', label: name, placeholder: t('judge:filter.all'), clearable: true, value: value ?? null },
    ...FILTER_WIDTH,
    clearButtonProps: { 'aria-label': t('judge:filter.clear', { name }) },
    onChange: (next: string | null) => set(next ?? ''),
  })
  return (
    <Stack>
      {staff && <Rejudges />}
      <Card>
        <Group gap="xs" align="flex-end" mb="xs">
          {problems.length > 0 && (
            <Select
              {...choice(t('judge:problem.label'), filter.label, setLabel)}
              data={problems.map(({ label, title }) => ({ value: label, label: `${label}. ${title ?? ''}` }))}
            />
          )}
          {staff && (
            <Box {...FILTER_WIDTH}>
              <StudentSelect
                courseId={assignment.course.id}
                by="username"
                value={filter.username}
                onChange={setUsername}
              />
            </Box>
          )}
          {(staff || !assignment.are_results_held) && (
            <Select
              {...choice(t('judge:result.verdict'), filter.verdict, setVerdict)}
              data={VERDICTS.map((value) => ({ value, label: t(`judge:verdicts.${value}`) }))}
            />
          )}
          <Group ms="auto">
            <RejudgeWorkButton filter={filter} />
          </Group>
        </Group>
        <WorkList filter={filter} isFiltered={Object.values(filter).some(Boolean)} hasProblem hasAuthor={staff} />
      </Card>
    </Stack>
  )
}
