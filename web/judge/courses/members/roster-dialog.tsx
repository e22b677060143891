import { Button, Modal } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconUpload } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { CourseRosterCounts, CourseRosterPreview } from '../../../../src/contracts/judge/courses/members.ts'
import { apiPath } from '../../../kit/api.ts'
import { toast } from '../../../kit/toast.ts'
import { PreviewTable } from '../../rosters/preview-table.tsx'
import { RosterForm } from '../../rosters/roster-form.tsx'
import { refreshCourse } from '../setup/save.ts'
import { useCourse } from '../use-course.tsx'

const COLUMNS = ['username', 'name', 'class'] as const

const totalOf = (counts: CourseRosterCounts): number => Object.values(counts).reduce((sum, count) => sum + count, 0)

function Preview({ preview }: { preview: CourseRosterPreview }): ReactNode {
  const { t } = useTranslation('courses')
  const { counts, new_classes } = preview
  const outcomes = (Object.keys(counts) as (keyof CourseRosterCounts)[]).filter((outcome) => counts[outcome] > 0)
  return (
    <PreviewTable<CourseRosterPreview['rows'][number]>
      preview={preview}
      rowCount={totalOf(counts)}
      summary={outcomes.map((outcome) => `${t(`members.outcomes.${outcome}`)}: ${counts[outcome]}`).join(' · ')}
      remarks={[
        counts.invited > 0 && t('members.roster.invitedNote'),
        new_classes.length > 0 && t('members.roster.newClasses', { names: new_classes.join(', ') }),
      ]}
      fields={COLUMNS.map((column) => ({ heading: t(`members.${column}`), cell: (row) => row[column] }))}
      outcomeOf={(row) => t(`members.outcomes.${row.outcome}`)}
    />
  )
}

export function RosterButton(): ReactNode {
  const { t } = useTranslation('courses')
  const { id } = useCourse()
  const [isOpen, { open, close }] = useDisclosure()
  function onImported(counts: CourseRosterCounts): void {
    toast(counts.new > 0 ? t('members.roster.made', { count: counts.new }) : t('members.roster.applied'))
    void refreshCourse(id)
  }
  const texts = {
    explanation: t('members.roster.explanation'),
    exampleFile: t('members.roster.exampleFile'),
    formats: t('members.roster.formats'),
    submit: t('members.add'),
  }
  return (
    <>
      <Button leftSection={<IconUpload size={16} aria-hidden />} onClick={open}>
        {t('members.roster.title')}
      </Button>
      <Modal opened={isOpen} onClose={close} title={t('members.roster.title')} size={900}>
        <RosterForm<CourseRosterPreview, CourseRosterCounts>
          {...{ texts, onImported }}
          path={apiPath`/courses/${id}/roster`}
          changesAnything={({ counts }) => totalOf(counts) > counts.unchanged}
          onClose={close}
        >
          {(preview) => <Preview preview={preview} />}
        </RosterForm>
      </Modal>
    </>
  )
}
