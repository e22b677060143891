import { Badge, Card, Group, Stack, Switch, Table, Text } from '@mantine/core'
import { IconTrophy } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type {
  CoursePlace,
  CourseRanking,
  CourseRankingSettings,
} from '../../../../src/contracts/judge/courses/marks.ts'
import { useAddressState } from '../../../kit/address-state.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import { ProfileLink } from '../../../kit/profile-link.tsx'
import { queryClient } from '../../../kit/query-client.ts'
import { Section } from '../../../kit/section.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { toastError } from '../../../kit/toast.ts'
import layout from '../../contests/setup/setup.module.css'
import ranking from '../../ranking/ranking.module.css'
import table from '../../table.module.css'
import { courseKey, isStaff, maySetUp, useCourse, wholeCourseKey } from '../use-course.tsx'
import { ClassSelect } from './class-select.tsx'

function Settings({ settings }: { settings: CourseRankingSettings }): ReactNode {
  const { t } = useTranslation('courses')
  const course = useCourse()
  const { mutate } = useMutation({
    mutationFn: (change: () => Promise<void>) => change(),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: wholeCourseKey(course.id) }),
    onError: toastError,
  })
  const change = (changes: Partial<CourseRankingSettings>): void =>
    mutate(() => api.put(apiPath`/courses/${course.id}/ranking/settings`, { ...settings, ...changes }))
  async function showPoints(shows_points: boolean): Promise<void> {
    const question = { title: t('marks.ranking.showsPoints'), message: t('marks.ranking.showsPointsAsk') }
    if (!shows_points || (await askToConfirm({ ...question, action: t('marks.ranking.show') })))
      change({ shows_points })
  }
  return (
    <Section title={t('marks.ranking.settings')} description={t('marks.ranking.settingsHint')}>
      <Stack gap="sm">
        <Switch
          label={t('marks.ranking.isShown')}
          checked={course.shows_ranking}
          onChange={() =>
            mutate(() => api.patch(apiPath`/courses/${course.id}`, { shows_ranking: !course.shows_ranking }))
          }
        />
        <Switch
          label={t('marks.ranking.isByClass')}
          checked={settings.is_by_class}
          disabled={!course.shows_ranking}
          onChange={() => change({ is_by_class: !settings.is_by_class })}
        />
        <Switch
          label={t('marks.ranking.showsPoints')}
          checked={settings.shows_points}
          disabled={!course.shows_ranking}
          onChange={() => showPoints(!settings.shows_points)}
        />
      </Stack>
    </Section>
  )
}

function Row({ place: { rank, name, username, class_name, points, is_me } }: { place: CoursePlace }): ReactNode {
  const { t } = useTranslation('judge')
  return (
    <Table.Tr className={is_me ? ranking.pinned : undefined}>
      <Table.Td className={table.number} fw={600}>
        {rank}
      </Table.Td>
      <Table.Td className={table.name}>
        <Group gap="0 8px">
          {username ? <ProfileLink person={{ username }}>{name}</ProfileLink> : name}
          <Text span size="xs" c="dimmed">
            {class_name}
          </Text>
          {is_me && <Badge flex="none">{t('ranking.you')}</Badge>}
        </Group>
      </Table.Td>
      <Table.Td className={table.number}>{points}</Table.Td>
    </Table.Tr>
  )
}

function Ranking(): ReactNode {
  const { t } = useTranslation('courses')
  const course = useCourse()
  const [classId, setClassId] = useAddressState('class')
  const list = usePagedList<CoursePlace>(courseKey(course.id, 'marks'), apiPath`/courses/${course.id}/ranking`, {
    query: { limit: 50, class_id: classId || undefined },
    staleTime: 0,
  })
  const last = list.query.data?.pages.at(-1) as CourseRanking | undefined
  const isKeptToClass = last?.settings.is_by_class && !isStaff(course) && !classId
  const empty = <EmptyState icon={IconTrophy} title={t('marks.book.none')} description={t('marks.ranking.noneHint')} />
  const pinned = last?.me && !list.items.some(({ is_me }) => is_me) ? last.me : undefined
  const hasSettings = maySetUp(course)
  return (
    <div className={hasSettings ? layout.overview : undefined}>
      <Card style={{ overflow: 'visible' }}>
        <Group gap="sm" mb="sm">
          <Text size="sm" c="dimmed" flex="1 1 240px">
            {t('marks.ranking.hint')}
          </Text>
          {!course.shows_ranking && <Badge color="gray">{t('marks.ranking.hidden')}</Badge>}
          {!isKeptToClass && <ClassSelect classes={last?.classes ?? []} value={classId} onChange={setClassId} />}
        </Group>
        <ListState list={list} empty={empty}>
          {(places) => (
            <Table className={table.table}>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th className={table.number} w={48}>
                    {t('marks.ranking.rank')}
                  </Table.Th>
                  <Table.Th>{t('marks.student')}</Table.Th>
                  <Table.Th className={table.number}>{t('marks.points')}</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {places.map((place) => (
                  <Row key={place.position} place={place} />
                ))}
                {pinned && <Row place={pinned} />}
              </Table.Tbody>
            </Table>
          )}
        </ListState>
      </Card>
      {last && hasSettings && <Settings settings={last.settings} />}
    </div>
  )
}

export function RankingTab(): ReactNode {
  const { t } = useTranslation('courses')
  const course = useCourse()
  if (course.shows_ranking || isStaff(course)) return <Ranking />
  return (
    <Card>
      <EmptyState icon={IconTrophy} title={t('errors.course_ranking_hidden')} />
    </Card>
  )
}
