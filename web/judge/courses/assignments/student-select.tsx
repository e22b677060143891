import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { CourseMember } from '../../../../src/contracts/judge/courses/members.ts'
import { apiPath } from '../../../kit/api.ts'
import { SearchSelect } from '../../submissions/search-select.tsx'

interface StudentSelectProps {
  courseId: string
  /** What the value is. */
  by: 'id' | 'username'
  placeholder?: string
  value: string | undefined
  onChange(value: string): void
}

export function StudentSelect({ courseId, by, ...choice }: StudentSelectProps): ReactNode {
  const { t } = useTranslation('courses')
  return (
    <SearchSelect<CourseMember>
      label={t('working.student')}
      path={apiPath`/courses/${courseId}/students`}
      toOption={(student) => ({ value: student[by], label: `${student.name} (${student.username})` })}
      {...choice}
    />
  )
}
