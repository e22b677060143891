import { Stack } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { ExamSetup } from '../../../../src/contracts/judge/courses/exams.ts'
import { api } from '../../../kit/api.ts'
import { QueryState } from '../../../kit/states.tsx'
import { useAssignment } from '../assignments/use-assignment.tsx'
import classes from './exams.module.css'
import { examKey, examPath, ROLL_POLL_MS } from './queries.ts'
import { ReleaseSection } from './release-section.tsx'
import { RulesSection } from './rules-section.tsx'
import { SittingsSection } from './sittings-section.tsx'
import { StudentsSection } from './students-section.tsx'

export function ExamTab(): ReactNode {
  const { id, course, my_role } = useAssignment()
  const query = useQuery({
    queryKey: [...examKey(id), 'setup'],
    queryFn: ({ signal }) => api.get<ExamSetup>(`${examPath(id)}/setup`, { signal }),
    refetchInterval: ROLL_POLL_MS,
  })
  return (
    <QueryState query={query}>
      {(setup) => {
        const props = { id, setup, mayChange: !course.is_archived && my_role === 'teacher' }
        const savedRules = JSON.stringify([setup.address_ranges, setup.is_one_device, setup.holds_results])
        return (
          <div className={classes.columns}>
            <StudentsSection {...props} mayChange={!course.is_archived} />
            <Stack>
              <SittingsSection {...props} />
              <RulesSection key={savedRules} {...props} />
              <ReleaseSection {...props} />
            </Stack>
          </div>
        )
      }}
    </QueryState>
  )
}
