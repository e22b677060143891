import { Badge, Button, Card, Group, Text } from '@mantine/core'
import { IconDownload, IconUsers } from '@tabler/icons-react'
import type { QueryKey } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Gradebook, GradebookRow } from '../../../../src/contracts/judge/courses/marks.ts'
import { useAddressSearch, useAddressState } from '../../../kit/address-state.ts'
import { apiPath } from '../../../kit/api.ts'
import { showDialog } from '../../../kit/dialog.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { TextLink } from '../../../kit/links.tsx'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import { ProfileLink } from '../../../kit/profile-link.tsx'
import { SearchInput } from '../../../kit/search-input.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { withOwnTitle } from '../own-title.ts'
import { useClasses } from '../use-classes.ts'
import { ClassSelect } from './class-select.tsx'
import { ExportDialog } from './export-dialog.tsx'
import classes from './marks.module.css'
import { Legend, Points } from './points.tsx'

interface MarksTableProps {
  courseId: string
  /** With it the columns are its problems, and without it the course's assignments. */
  assignmentId?: string
  queryKey: QueryKey
}

interface GridProps {
  book: Gradebook
  rows: GradebookRow[]
  assignmentId: string | undefined
}

function Row({ book, row, assignmentId }: Omit<GridProps, 'rows'> & { row: GradebookRow }): ReactNode {
  const { student, marks, total } = row
  const linked = (id: string, content: ReactNode): ReactNode => (
    <TextLink to="/assignments/$id/marks/$userId" params={{ id, userId: student.id }} inherit>
      {content}
    </TextLink>
  )
  return (
    <tr>
      <th scope="row">
        {student.name}
        <Text size="xs" c="dimmed">
          <ProfileLink person={student}>{student.username}</ProfileLink>
          {student.class_name && ` · ${student.class_name}`}
        </Text>
      </th>
      {book.columns.map(({ id }, index) => (
        <td key={id}>{marks[index] && linked(assignmentId ?? id, <Points mark={marks[index]} />)}</td>
      ))}
      <td>{assignmentId ? linked(assignmentId, <Points mark={total} />) : <Points mark={total} isPlain />}</td>
    </tr>
  )
}

function Grid({ book, rows, assignmentId }: GridProps): ReactNode {
  const { t } = useTranslation('courses')
  const language = useLanguage()
  const columns = book.columns.map((column) => withOwnTitle(column, language))
  const outOf = (points: number): ReactNode => (
    <Text size="xs" c="dimmed" style={{ whiteSpace: 'nowrap' }}>
      {t('marks.outOf', { points })}
    </Text>
  )
  return (
    <div className={classes.scroller}>
      <table className={classes.grid} aria-label={t('marks.book.title')}>
        <thead>
          <tr>
            <th scope="col">{t('marks.student')}</th>
            {columns.map(({ id, title, max_points, is_held }) => (
              <th scope="col" key={id}>
                {is_held && !assignmentId && <Badge color="gray">{t('marks.book.held')}</Badge>}
                <Text inherit lineClamp={3} title={title}>
                  {assignmentId ? (
                    title
                  ) : (
                    <TextLink to="/assignments/$id/marks" params={{ id }} inherit display="block" mih={24}>
                      {title}
                    </TextLink>
                  )}
                </Text>
                {outOf(max_points)}
              </th>
            ))}
            <th scope="col">
              {t('marks.total')}
              {outOf(book.max_points)}
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <Row key={row.student.id} book={book} row={row} assignmentId={assignmentId} />
          ))}
        </tbody>
      </table>
    </div>
  )
}

export function MarksTable({ courseId, assignmentId, queryKey }: MarksTableProps): ReactNode {
  const { t } = useTranslation('courses')
  const search = useAddressSearch()
  const [classId, setClassId] = useAddressState('class')
  const courseClasses = useClasses(courseId)
  const base = assignmentId ? apiPath`/assignments/${assignmentId}` : apiPath`/courses/${courseId}`
  const path = `${base}/${assignmentId ? 'marks' : 'gradebook'}`
  const query = { limit: 50, q: search.q || undefined, class_id: classId || undefined }
  const list = usePagedList<GradebookRow>(queryKey, path, { query, staleTime: 0 })
  const book = list.query.data?.pages[0] as Gradebook | undefined
  const chosen = courseClasses.find(({ id }) => id === classId)
  const emptiness = search.q || classId ? 'noMatch' : 'none'
  const empty = (
    <EmptyState icon={IconUsers} title={t(`marks.book.${emptiness}`)} description={t(`marks.book.${emptiness}Hint`)} />
  )
  const openExport = (): void =>
    showDialog((close) => (
      <ExportDialog csvPath={`${path}.csv`} zipPath={`${base}/sources.zip`} only={chosen} onClose={close} />
    ))
  return (
    <Card>
      <Group gap="xs" mb="sm">
        <SearchInput label={t('marks.book.search')} value={search.text} onChange={search.setText} flex="0 1 260px" />
        <ClassSelect classes={courseClasses} value={classId} onChange={setClassId} />
        <Text size="sm" c="dimmed" role="status" flex={1} style={{ whiteSpace: 'nowrap' }}>
          {book && t('marks.students', { count: book.total_count })}
        </Text>
        <Button variant="default" leftSection={<IconDownload size={16} aria-hidden />} onClick={openExport}>
          {t('marks.export.title')}
        </Button>
      </Group>
      {book?.columns.length === 0 && !assignmentId && (
        <Text size="sm" c="dimmed" mb="sm">
          {t('marks.book.noColumns')}
        </Text>
      )}
      <ListState list={list} empty={empty}>
        {(rows) =>
          book && (
            <>
              <Grid
                book={book}
                rows={[...new Map(rows.map((row) => [row.student.id, row])).values()]}
                assignmentId={assignmentId}
              />
              <Legend />
            </>
          )
        }
      </ListState>
    </Card>
  )
}
