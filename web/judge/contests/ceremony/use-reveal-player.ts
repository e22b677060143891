import { useEffect, useEffectEvent, useState } from 'react'
import type { Reveal } from '../../../../src/contracts/judge/contests/ceremony.ts'
import { readStored, writeStored } from '../../../kit/storage.ts'

/** The position of the opening screen. At 0 the frozen board is shown. */
export const OPENING = -1

const HOLD_MS = 700
const PLAY_MS = { place: 700, cell: 1100, climb: 2300 }

export interface RevealPlayer {
  /** How many steps are done. */
  position: number
  /** The last step's row is about to climb. */
  isHeld: boolean
  isPlaying: boolean
  /** A ceremony was under way in this browser, but the results have changed since. */
  isOutdated: boolean
  next(): void
  back(): void
  jumpTo(position: number): void
  togglePlaying(): void
}

function readPosition(key: string, { digest, steps }: Reveal): { position: number; isOutdated: boolean } {
  const [storedDigest, position] = readStored(key)?.split(' ') ?? []
  const isSame = storedDigest === digest && Number(position) >= 0 && Number(position) <= steps.length
  return { position: isSame ? Number(position) : OPENING, isOutdated: storedDigest !== undefined && !isSame }
}

/** The position is kept in this browser under `key`, so a reload goes on where it stopped. */
export function useRevealPlayer(key: string, reveal: Reveal): RevealPlayer {
  const { steps, rows, digest } = reveal
  const [stored] = useState(() => readPosition(key, reveal))
  const [{ position, isHeld }, setState] = useState({ position: stored.position, isHeld: false })
  const [wantsToPlay, setPlaying] = useState(false)
  const last = steps[position - 1]
  const climbsAt = (index: number): boolean => {
    const step = steps[index]
    const settled = steps.slice(0, index).filter(({ kind }) => kind === 'place').length
    return step?.kind === 'cell' && step.position < rows.length - 1 - settled
  }

  function moveTo(wanted: number, holds: boolean): void {
    const to = Math.max(OPENING, Math.min(wanted, steps.length))
    // Playing stops for every award, so that there is time to hand it over.
    if (to === steps.length || steps[to - 1]?.kind === 'awards') setPlaying(false)
    writeStored(key, to === OPENING ? null : `${digest} ${to}`)
    setState({ position: to, isHeld: holds })
  }
  const next = (): void => moveTo(position + 1, climbsAt(position))
  function jumpTo(wanted: number): void {
    setPlaying(false)
    moveTo(wanted, false)
  }

  useEffect(() => {
    if (!isHeld) return
    const timer = setTimeout(() => setState({ position, isHeld: false }), HOLD_MS)
    return () => clearTimeout(timer)
  }, [position, isHeld])

  const playOn = useEffectEvent(next)
  const restMs = PLAY_MS[climbsAt(position - 1) ? 'climb' : last?.kind === 'cell' ? 'cell' : 'place']
  const isPlaying = wantsToPlay && position < steps.length
  useEffect(() => {
    if (!isPlaying) return
    const timer = setTimeout(playOn, restMs)
    return () => clearTimeout(timer)
  }, [isPlaying, position, restMs])

  return {
    ...{ position, isHeld, isPlaying, next, jumpTo, isOutdated: stored.isOutdated },
    back: () => jumpTo(position - 1),
    togglePlaying: () => setPlaying(!isPlaying),
  }
}
