import { Alert, Group, NativeSelect, SegmentedControl, Stack } from '@mantine/core'
import { IconBalloon, IconSnowflake } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Balloon, Rooms } from '../../../../src/contracts/judge/contests/desk.ts'
import { useAddressChoice, useAddressState } from '../../../kit/address-state.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { useGroups } from '../entrants/queries.ts'
import { contestKey, useContest } from '../use-contest.tsx'
import { BalloonRow } from './balloon-row.tsx'

const VIEWS = ['open', 'delivered', 'revoked'] as const

export function BalloonsTab(): ReactNode {
  const { t } = useTranslation('contests')
  const { id, is_frozen } = useContest()
  const [show, setShow] = useAddressChoice('show', VIEWS)
  const [room, setRoom] = useAddressState('room')
  const [groupId, setGroupId] = useAddressState('group')
  const groups = useGroups(id).data?.items ?? []
  const { rooms = [] } =
    useQuery({
      queryKey: [...contestKey(id, 'entrants'), 'rooms'],
      queryFn: () => api.get<Rooms>(apiPath`/contests/${id}/rooms`),
    }).data ?? {}
  const list = usePagedList<Balloon>(contestKey(id, 'balloons'), apiPath`/contests/${id}/balloons`, {
    query: { show, room, group_id: groupId, limit: 50 },
  })
  const empty = (
    <EmptyState
      icon={IconBalloon}
      title={t(`desk.balloons.none.${show}`)}
      description={t(`desk.balloons.noneHint.${show}`)}
    />
  )
  return (
    <Section title={t('desk.balloons.title')} description={t('desk.balloons.hint')}>
      <Stack gap="sm">
        {is_frozen && (
          <Alert color="blue" role="status" icon={<IconSnowflake aria-hidden />}>
            {t('desk.balloons.frozen')}
          </Alert>
        )}
        <Group gap="xs">
          <SegmentedControl
            aria-label={t('desk.balloons.show')}
            value={show}
            onChange={setShow}
            data={VIEWS.map((value) => ({ value, label: t(`desk.balloons.views.${value}`) }))}
          />
          {rooms.length > 0 && (
            <NativeSelect
              flex="1 1 120px"
              maw={220}
              aria-label={t('entrants.room')}
              data={[{ value: '', label: t('desk.balloons.allRooms') }, ...rooms]}
              value={room}
              onChange={(event) => setRoom(event.currentTarget.value)}
            />
          )}
          {groups.length > 0 && (
            <NativeSelect
              flex="1 1 120px"
              maw={220}
              aria-label={t('entrants.group')}
              data={[
                { value: '', label: t('entrants.allGroups') },
                ...groups.map((group) => ({ value: group.id, label: group.name })),
              ]}
              value={groupId}
              onChange={(event) => setGroupId(event.currentTarget.value)}
            />
          )}
        </Group>
        <ListState list={list} empty={empty}>
          {(balloons) => (
            <ul className={rows.rows}>
              {balloons.map((balloon) => (
                <BalloonRow key={`${balloon.entrant.id} ${balloon.problem.id}`} balloon={balloon} />
              ))}
            </ul>
          )}
        </ListState>
      </Stack>
    </Section>
  )
}
