import { Button, Group, Switch } from '@mantine/core'
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { MarkReport } from '../../../../src/contracts/judge/courses/marks.ts'
import { ButtonLink, TextLink } from '../../../kit/links.tsx'
import { useAssignment } from '../assignments/use-assignment.tsx'

function Step({ report, way }: { report: MarkReport; way: 'previous' | 'next' }): ReactNode {
  const { t } = useTranslation('courses')
  const { id } = useAssignment()
  const student = report[way]
  const look = {
    size: 'xs',
    variant: 'default',
    leftSection: way === 'previous' && <IconChevronLeft size={14} aria-hidden />,
    rightSection: way === 'next' && <IconChevronRight size={14} aria-hidden />,
    children: t(`marks.report.${way}`),
  }
  if (!student) return <Button {...look} disabled />
  return (
    <ButtonLink
      {...look}
      to="/assignments/$id/marks/$userId"
      params={{ id, userId: student.id }}
      title={student.name}
    />
  )
}

interface MarkingBarProps {
  report: MarkReport
  showsCode: boolean
  onShowCode(showsCode: boolean): void
}

/** Takes the staff through a class, one student after another. */
export function MarkingBar({ report, showsCode, onShowCode }: MarkingBarProps): ReactNode {
  const { t } = useTranslation('courses')
  const { id, course } = useAssignment()
  return (
    <Group gap="8px 16px">
      <Group gap="md" me="auto">
        <TextLink to="/assignments/$id/marks" params={{ id }} activeOptions={{ exact: true }} size="sm">
          {t('marks.report.allStudents')}
        </TextLink>
        <TextLink to="/courses/$id/gradebook" params={{ id: course.id }} size="sm">
          {t('marks.book.title')}
        </TextLink>
      </Group>
      <Switch label={t('marks.report.showCode')} checked={showsCode} onChange={() => onShowCode(!showsCode)} />
      <Group component="nav" aria-label={t('marks.report.others')} gap="xs">
        <Step report={report} way="previous" />
        <Step report={report} way="next" />
      </Group>
    </Group>
  )
}
