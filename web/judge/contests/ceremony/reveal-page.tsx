import { Button } from '@mantine/core'
import {
  IconChevronLeft,
  IconChevronRight,
  IconPlayerPause,
  IconPlayerPlay,
  IconPlayerSkipBack,
  IconSnowflake,
} from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Reveal } from '../../../../src/contracts/judge/contests/ceremony.ts'
import { useAddressState } from '../../../kit/address-state.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { EmptyState, QueryState } from '../../../kit/states.tsx'
import { isStaff, useContest, WithContest } from '../use-contest.tsx'
import { RevealBoard } from './reveal-board.tsx'
import { RevealOpening } from './reveal-opening.tsx'
import classes from './stage.module.css'
import { Control, Stage, useStageKeys } from './stage.tsx'
import { useClosing } from './use-closing.ts'
import { OPENING, useRevealPlayer } from './use-reveal-player.ts'

function Finale(): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const thaw = useClosing('thaw')
  return (
    <>
      <span className={classes.tag}>{t(`ceremony.projector.${contest.finalized_at ? 'final' : 'provisional'}`)}</span>
      {contest.is_frozen && isStaff(contest, 'organiser') && (
        <Button variant="default" loading={thaw.isPending} onClick={thaw.ask}>
          {t('ceremony.thaw.action')}
        </Button>
      )}
    </>
  )
}

function Show({ reveal, groupId }: { reveal: Reveal; groupId: string }): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const player = useRevealPlayer(`tokiba:reveal:${id}:${groupId}`, reveal)
  const { position, isPlaying, next, back, togglePlaying } = player
  const isOver = position === reveal.steps.length

  async function restart(): Promise<void> {
    const question = { title: t('ceremony.reveal.restartQuestion'), message: t('ceremony.reveal.restartWarning') }
    const isSure =
      position <= 0 || isOver || (await askToConfirm({ ...question, action: t('ceremony.reveal.restart') }))
    if (isSure) player.jumpTo(OPENING)
  }
  // A presenter's remote sends Page Down and Page Up.
  useStageKeys({
    ...{ ' ': next, enter: next, arrowright: next, pagedown: next, arrowleft: back, pageup: back, backspace: back },
    ...{ p: togglePlaying, home: restart },
  })

  const about = [
    reveal.groups.find((group) => group.id === groupId)?.name,
    reveal.total_count > reveal.rows.length &&
      t('ceremony.stage.top', { shown: reveal.rows.length, total: reveal.total_count }),
  ]
  return (
    <Stage
      name={t('ceremony.reveal.title')}
      subtitle={about.filter(Boolean).join(' · ')}
      status={isOver && <Finale />}
      exitTo="/contests/$id/results"
      controls={
        position !== OPENING && (
          <>
            <Control icon={IconPlayerSkipBack} label={t('ceremony.reveal.restart')} onClick={restart} />
            <Control icon={IconChevronLeft} label={t('ceremony.reveal.back')} onClick={back} />
            <Control
              icon={isPlaying ? IconPlayerPause : IconPlayerPlay}
              label={t(isPlaying ? 'ceremony.reveal.pause' : 'ceremony.reveal.play')}
              disabled={isOver}
              onClick={togglePlaying}
            />
            <Control icon={IconChevronRight} label={t('ceremony.reveal.next')} disabled={isOver} onClick={next} />
          </>
        )
      }
    >
      {position === OPENING ? (
        <RevealOpening reveal={reveal} player={player} />
      ) : (
        <RevealBoard reveal={reveal} player={player} />
      )}
    </Stage>
  )
}

function LoadedReveal(): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const [groupId] = useAddressState('group')
  const isOpen = contest.phase === 'ended' && (!contest.is_frozen || isStaff(contest, 'judge'))
  // Read once, and outside the contest's live keys: nothing may change under the presenter's hands.
  const query = useQuery({
    queryKey: ['judge', 'reveal', contest.id, groupId],
    queryFn: () =>
      api.get<Reveal>(apiPath`/contests/${contest.id}/reveal`, { query: { group_id: groupId || undefined } }),
    enabled: isOpen,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  })
  if (query.data?.rows.length) return <Show key={groupId} reveal={query.data} groupId={groupId} />
  return (
    <Stage name={t('ceremony.reveal.title')} exitTo="/contests/$id/results">
      <div className={classes.splash}>
        {isOpen ? (
          <QueryState query={query}>{() => <EmptyState title={t('ceremony.reveal.empty')} />}</QueryState>
        ) : (
          <EmptyState
            icon={IconSnowflake}
            title={t('ceremony.results.waiting')}
            description={t(contest.phase === 'ended' ? 'ceremony.results.untilThaw' : 'ceremony.results.untilEnd')}
          />
        )}
      </div>
    </Stage>
  )
}

export function RevealPage(): ReactNode {
  return (
    <WithContest>
      <LoadedReveal />
    </WithContest>
  )
}
