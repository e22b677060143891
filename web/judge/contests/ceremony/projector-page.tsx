import { IconPlayerPause, IconPlayerPlay, IconSnowflake, IconWifiOff } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Contest } from '../../../../src/contracts/judge/contests/contests.ts'
import type { Scoreboard } from '../../../../src/contracts/judge/contests/scoreboard.ts'
import { useAddressState } from '../../../kit/address-state.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { EmptyState, QueryState } from '../../../kit/states.tsx'
import { splitCountdown } from '../setup/durations.ts'
import { contestKey, useContest, useServerNow, WithContest } from '../use-contest.tsx'
import { medalAt } from './medals.ts'
import { ScoreTable } from './score-table.tsx'
import classes from './stage.module.css'
import { Control, Stage, useStageKeys } from './stage.tsx'
import { useAutoScroll } from './use-auto-scroll.ts'

const PAGE_ROWS = 100
const MAX_PAGES = 3

/** Always the public view, whoever is logged in. */
async function readLeaders(id: string, group_id: string | undefined, signal: AbortSignal): Promise<Scoreboard> {
  const read = (cursor: string | null): Promise<Scoreboard> =>
    api.get(apiPath`/contests/${id}/scoreboard`, { query: { group_id, cursor, limit: PAGE_ROWS }, signal })
  let page = await read(null)
  const rows = [...page.items]
  for (let pages = 1; pages < MAX_PAGES && page.next_cursor; pages++) {
    page = await read(page.next_cursor)
    rows.push(...page.items)
  }
  // A verdict between two pages can put a row on both.
  return { ...page, items: [...new Map(rows.map((row) => [row.id, row])).values()] }
}

function Clock({ contest, phase }: { contest: Contest; phase: 'upcoming' | 'running' }): ReactNode {
  const { t } = useTranslation('contests')
  const untilMs = Date.parse(phase === 'upcoming' ? contest.starts_at : contest.ends_at)
  const { days, clock } = splitCountdown(untilMs - useServerNow())
  return (
    <div role="timer" className={classes.clock}>
      {t(`setup.clock.${phase}`)}
      <b>{days > 0 ? t('setup.clock.days', { count: days, clock }) : clock}</b>
    </div>
  )
}

function Elapsed({ contest }: { contest: Contest }): ReactNode {
  const startMs = Date.parse(contest.starts_at)
  const share = (useServerNow() - startMs) / (Date.parse(contest.ends_at) - startMs)
  return <div className={classes.progress} style={{ backgroundSize: `${100 * Math.max(0, share)}% 100%` }} />
}

function Status({ contest, isStale }: { contest: Contest; isStale: boolean }): ReactNode {
  const { t } = useTranslation('contests')
  const { phase, is_frozen, finalized_at } = contest
  return (
    <>
      {isStale && (
        <span role="status" className={classes.tag} data-warning>
          <IconWifiOff size="1.1em" aria-hidden />
          {t('ceremony.projector.stale')}
        </span>
      )}
      {is_frozen && (
        <span className={classes.tag}>
          <IconSnowflake size="1.1em" aria-hidden />
          {t('ceremony.projector.frozen')}
        </span>
      )}
      {phase === 'ended' && (
        <span className={classes.tag}>
          {t(`ceremony.projector.${is_frozen ? 'over' : finalized_at ? 'final' : 'provisional'}`)}
        </span>
      )}
      {phase === 'running' && <Clock contest={contest} phase={phase} />}
    </>
  )
}

function Projector(): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const [groupId] = useAddressState('group')
  const [isTurning, setTurning] = useState(true)
  const screen = useAutoScroll(isTurning)
  const query = useQuery({
    queryKey: [...contestKey(contest.id, 'scoreboard'), 'projector', groupId],
    queryFn: ({ signal }) => readLeaders(contest.id, groupId || undefined, signal),
  })
  const toggle = (): void => setTurning(!isTurning)
  useStageKeys({ ' ': toggle })
  const { items = [], total_count = 0, groups = [] } = query.data ?? {}
  const about = [
    groups.find(({ id }) => id === groupId)?.name,
    total_count > PAGE_ROWS * MAX_PAGES && t('ceremony.stage.top', { shown: items.length, total: total_count }),
  ]
  return (
    <Stage
      name={t('ceremony.projector.title')}
      subtitle={about.filter(Boolean).join(' · ')}
      status={<Status contest={contest} isStale={query.isRefetchError} />}
      exitTo="/contests/$id/scoreboard"
      controls={
        <Control
          icon={isTurning ? IconPlayerPause : IconPlayerPlay}
          label={t(isTurning ? 'ceremony.projector.pause' : 'ceremony.projector.resume')}
          onClick={toggle}
        />
      }
    >
      {contest.phase === 'running' && <Elapsed contest={contest} />}
      {contest.phase === 'upcoming' ? (
        <div className={classes.splash}>
          <Clock contest={contest} phase="upcoming" />
        </div>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <section ref={screen} className={classes.screen} tabIndex={0} aria-label={t('ceremony.projector.title')}>
          <QueryState query={query}>
            {({ problems, is_frozen }) =>
              items.length === 0 ? (
                <EmptyState title={t('ceremony.board.empty')} description={t('ceremony.board.emptyHint')} />
              ) : (
                <ScoreTable
                  isStaged
                  label={t('ceremony.board.title')}
                  rules={contest.rules}
                  problems={problems}
                  rows={items}
                  marksOf={(row) =>
                    contest.phase === 'ended' && !is_frozen && !groupId ? { medal: medalAt(contest.medals, row) } : {}
                  }
                />
              )
            }
          </QueryState>
        </section>
      )}
    </Stage>
  )
}

export function ProjectorPage(): ReactNode {
  return (
    <WithContest>
      <Projector />
    </WithContest>
  )
}
