import { VisuallyHidden } from '@mantine/core'
import { useReducedMotion, useViewportSize } from '@mantine/hooks'
import { type ReactNode, useLayoutEffect, useMemo, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import type { Reveal } from '../../../../src/contracts/judge/contests/ceremony.ts'
import { useContest } from '../use-contest.tsx'
import { AwardCard } from './award-card.tsx'
import { nameAward } from './award-words.ts'
import { medalAmong } from './medals.ts'
import { sceneAt } from './reveal-scene.ts'
import { describeCell } from './score-cell.tsx'
import { ScoreTable } from './score-table.tsx'
import classes from './stage.module.css'
import type { RevealPlayer } from './use-reveal-player.ts'

/** The focus stays low on the screen, so that there is room to watch a row climb. */
const ROWS_BELOW_FOCUS = 2

export function RevealBoard({ reveal, player }: { reveal: Reveal; player: RevealPlayer }): ReactNode {
  const { t } = useTranslation('contests')
  const { rules } = useContest()
  const { position, isHeld } = player
  const { rows, focus, awarded } = useMemo(() => sceneAt(reveal, position, isHeld), [reveal, position, isHeld])
  const [last, coming] = [reveal.steps[position - 1], isHeld ? undefined : reveal.steps[position]]
  const concerned = rows.find(({ id }) => id === last?.entrant_id)
  const screen = useRef<HTMLElement>(null)
  const hasArrived = useRef(false)
  const isStill = useReducedMotion()
  const { width, height } = useViewportSize()

  useLayoutEffect(() => {
    const table = screen.current?.querySelector('table')
    const rowPx = table?.tBodies[0]?.rows[0]?.getBoundingClientRect().height ?? 0
    const bottom = (table?.tHead?.offsetHeight ?? 0) + (focus + 1 + ROWS_BELOW_FOCUS) * rowPx
    const behavior = hasArrived.current && !isStill ? 'smooth' : 'instant'
    screen.current?.scrollTo({ top: bottom - screen.current.clientHeight, behavior })
    hasArrived.current = true
  }, [focus, isStill, width, height])

  function describeLast(): string {
    if (!last || last.kind === 'place') return t('ceremony.reveal.place', { rank: concerned?.rank ?? '–' })
    if (last.kind === 'awards') return last.awards.map((award) => nameAward(t, reveal, award)).join(', ')
    const label = reveal.problems.find(({ id }) => id === last.cell.problem_id)?.label ?? ''
    return describeCell(t, rules, label, last.cell)
  }

  return (
    <>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the stage takes the keys, wherever the focus is */}
      <section
        ref={screen}
        className={classes.screen}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        aria-label={t('ceremony.reveal.title')}
        data-revealing
        onMouseDown={(event) => event.preventDefault()}
        onClick={player.next}
      >
        <ScoreTable
          isStaged
          label={t('ceremony.board.title')}
          rules={rules}
          problems={reveal.problems}
          rows={rows}
          marksOf={({ id }, index) => ({
            mark: index === focus ? 'focus' : index > focus && focus >= 0 ? 'settled' : undefined,
            medal: medalAmong(awarded.get(id) ?? []),
            nextProblemId: coming?.kind === 'cell' && coming.entrant_id === id ? coming.cell.problem_id : undefined,
            shownProblemId: last?.kind === 'cell' && last.entrant_id === id ? last.cell.problem_id : undefined,
          })}
        />
      </section>
      {last?.kind === 'awards' && concerned && <AwardCard row={concerned} awards={last.awards} subjects={reveal} />}
      <VisuallyHidden role="status">{concerned && `${concerned.name}. ${describeLast()}`}</VisuallyHidden>
    </>
  )
}
