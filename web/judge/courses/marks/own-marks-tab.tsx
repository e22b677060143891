import { Badge, Card, Group, Table, Text } from '@mantine/core'
import { IconChecklist } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { OwnMark, OwnMarks } from '../../../../src/contracts/judge/courses/marks.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { TextLink } from '../../../kit/links.tsx'
import { EmptyState, QueryState } from '../../../kit/states.tsx'
import { Time } from '../../../kit/time.tsx'
import table from '../../table.module.css'
import { formatScore } from '../../units.ts'
import { courseKey, useCourse } from '../use-course.tsx'
import classes from './marks.module.css'
import { Legend, Points } from './points.tsx'

function Row({ own: { assignment_id, title, is_exam, due_at, withheld, mark } }: { own: OwnMark }): ReactNode {
  const { t } = useTranslation('courses')
  return (
    <Table.Tr>
      <Table.Td className={table.name}>
        <Group gap={6}>
          <TextLink to="/assignments/$id/marks" params={{ id: assignment_id }} size="sm" fw={600}>
            {title}
          </TextLink>
          {is_exam && <Badge color="grape">{t('marks.own.exam')}</Badge>}
        </Group>
        <Text size="xs" c="dimmed">
          {t(is_exam ? 'assignments.facts.ends' : 'marks.due')} <Time value={due_at} />
        </Text>
        {mark && mark.comments.length > 0 && (
          <Text size="sm" mt={4} className={classes.comment}>
            {mark.comments.join('\n')}
          </Text>
        )}
      </Table.Td>
      <Table.Td className={table.number}>
        {mark && <Points mark={mark} maxPoints={mark.max_points} />}
        {withheld && (
          <Text size="sm" c="dimmed">
            {t(`marks.withheld.${withheld}`)}
          </Text>
        )}
      </Table.Td>
    </Table.Tr>
  )
}

export function OwnMarksTab(): ReactNode {
  const { t } = useTranslation('courses')
  const { id } = useCourse()
  const query = useQuery({
    queryKey: [...courseKey(id, 'marks'), 'own'],
    queryFn: () => api.get<OwnMarks>(apiPath`/courses/${id}/marks`),
    staleTime: 0,
  })
  return (
    <Card>
      <QueryState query={query}>
        {({ items, points, max_points }) =>
          items.length === 0 ? (
            <EmptyState icon={IconChecklist} title={t('marks.own.none')} description={t('marks.own.noneHint')} />
          ) : (
            <>
              <Table className={table.table}>
                <Table.Thead>
                  <Table.Tr>
                    <Table.Th>{t('marks.own.assignment')}</Table.Th>
                    <Table.Th className={table.number}>{t('marks.points')}</Table.Th>
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {items.map((own) => (
                    <Row key={own.assignment_id} own={own} />
                  ))}
                  <Table.Tr>
                    <Table.Th scope="row">{t('marks.own.soFar')}</Table.Th>
                    <Table.Td className={table.number} fw={700}>
                      {formatScore(points, max_points)}
                    </Table.Td>
                  </Table.Tr>
                </Table.Tbody>
              </Table>
              <Legend />
            </>
          )
        }
      </QueryState>
    </Card>
  )
}
