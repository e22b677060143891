import { useEffect, useRef } from 'react'
import type { Contest, ContestEvent } from '../../../../src/contracts/judge/contests/contests.ts'
import { useLive } from '../../../kit/live.ts'
import { queryClient } from '../../../kit/query-client.ts'
import { useSession } from '../../../kit/session.ts'
import { refetch } from '../../refetch.ts'
import { contestKey, wholeContestKey } from '../contest-key.ts'
import { isStaff } from '../roles.ts'
import { serverNow } from '../server-clock.ts'

const CLOCK_CHECK_MS = 250
const GUEST_POLL_MS = 15_000
/** For a stream that a proxy holds back, and for what no event tells, such as one's own disqualification. */
const USER_POLL_MS = 60_000

const refetchAll = (id: string): void => refetch(wholeContestKey(id))

/** The next moment at which the clock alone changes the contest. */
function nextTurnMs({ phase, starts_at, ends_at, freezes_at, is_frozen, thawed_at }: Contest): number | undefined {
  if (phase === 'ended') return undefined
  if (phase === 'upcoming') return Date.parse(starts_at)
  return Date.parse(freezes_at && !is_frozen && !thawed_at ? freezes_at : ends_at)
}

export function useContestUpdates(contest: Contest): void {
  const { id, my_entrant } = contest
  const isGuest = useSession().user === null

  function onEvent({ kind }: ContestEvent): void {
    if (kind === 'contest') refetchAll(id)
    else refetch(contestKey(id, kind))
  }
  useLive(`contest:${id}`, { onEvent, onReady: () => refetchAll(id) })
  useLive(my_entrant && `contest-entrant:${my_entrant.id}`, { onEvent })
  useLive(isStaff(contest, 'runner') ? `contest-staff:${id}` : null, { onEvent })
  useLive(isStaff(contest, 'judge') ? `contest-jury:${id}` : null, { onEvent })

  useEffect(() => {
    const poll = setInterval(() => document.hidden || refetchAll(id), isGuest ? GUEST_POLL_MS : USER_POLL_MS)
    return () => clearInterval(poll)
  }, [id, isGuest])

  // It keeps asking until the server agrees, so a lost answer cannot leave anyone waiting at the start.
  const turnMs = nextTurnMs(contest)
  useEffect(() => {
    if (turnMs === undefined) return
    const check = setInterval(() => serverNow() >= turnMs && refetch(contestKey(id, 'contest')), CLOCK_CHECK_MS)
    return () => clearInterval(check)
  }, [id, turnMs])

  const standing = JSON.stringify([contest.phase, contest.is_frozen, contest.my_role, my_entrant])
  const shown = useRef(standing)
  useEffect(() => {
    if (shown.current === standing) return
    shown.current = standing
    void queryClient.invalidateQueries({ queryKey: wholeContestKey(id) })
  }, [id, standing])
}
