import { NativeSelect } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { CourseClass } from '../../../../src/contracts/judge/courses/courses.ts'

interface ClassSelectProps {
  classes: CourseClass[]
  /** Empty for all. */
  value: string
  onChange(classId: string): void
}

export function ClassSelect({ classes, value, onChange }: ClassSelectProps): ReactNode {
  const { t } = useTranslation('courses')
  if (classes.length === 0 && !value) return null
  return (
    <NativeSelect
      aria-label={t('marks.class')}
      maw={200}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
      data={[
        { value: '', label: t('marks.allClasses') },
        ...classes.map(({ id, name }) => ({ value: id, label: name })),
      ]}
    />
  )
}
