import { ActionIcon } from '@mantine/core'
import { useIdle } from '@mantine/hooks'
import { type Icon, IconMaximize, IconX } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useEffect, useEffectEvent } from 'react'
import { useTranslation } from 'react-i18next'
import { useTitle } from '../../../kit/page.tsx'
import { useWakeLock } from '../../../kit/wake-lock.ts'
import { useContest } from '../use-contest.tsx'
import classes from './stage.module.css'

const IDLE_MS = 3000

function toggleFullScreen(): void {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.()
  change?.catch(() => {})
}

/** Keys are by `event.key`, in lower case. A field, a dialog and a focused button keep their own. */
export function useStageKeys(deeds: Record<string, () => void>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const key = event.key.toLowerCase()
    const keepers = `input, select, [role=dialog]${key === ' ' || key === 'enter' ? ', button, a' : ''}`
    const isKept = event.target instanceof Element && event.target.closest(keepers)
    if (isKept || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(deeds, key)) return
    event.preventDefault()
    deeds[key]?.()
  })
  useEffect(() => {
    window.addEventListener('keydown', onKey)
    return () => window.removeEventListener('keydown', onKey)
  }, [])
}

interface ControlProps {
  icon: Icon
  label: string
  onClick(): void
  disabled?: boolean
}

export function Control({ icon: Picture, label, onClick, disabled }: ControlProps): ReactNode {
  return (
    <ActionIcon
      variant="default"
      size="lg"
      aria-label={label}
      title={label}
      disabled={disabled}
      // A click leaves the focus where it is, so that Space goes on rather than pressing this again.
      onMouseDown={(event) => event.preventDefault()}
      onClick={onClick}
    >
      <Picture size={18} aria-hidden />
    </ActionIcon>
  )
}

interface StageProps {
  name: string
  /** Below the contest's title. */
  subtitle?: string | undefined
  /** At the heading's other end. */
  status?: ReactNode
  /** They fade while the pointer rests. */
  controls?: ReactNode
  exitTo: '/contests/$id/scoreboard' | '/contests/$id/results'
  children: ReactNode
}

/** A whole screen, for a room to look at. */
export function Stage({ name, subtitle, status, controls, exitTo, children }: StageProps): ReactNode {
  const { t } = useTranslation('contests')
  const { id, title } = useContest()
  const navigate = useNavigate()
  const isIdle = useIdle(IDLE_MS, { events: ['mousemove', 'touchstart', 'click'], initialState: false })
  useTitle(`${name} · ${title}`)
  useStageKeys({ f: toggleFullScreen })
  useWakeLock()

  function leave(): void {
    if (document.fullscreenElement) toggleFullScreen()
    void navigate({ to: exitTo, params: { id } })
  }

  return (
    <div className={classes.stage} data-idle={isIdle || undefined}>
      <div className={classes.heading}>
        <div>
          <h1>{title}</h1>
          {subtitle && <p>{subtitle}</p>}
        </div>
        {status}
      </div>
      {children}
      <div className={classes.controls}>
        {controls}
        {document.fullscreenEnabled && (
          <Control icon={IconMaximize} label={t('ceremony.stage.fullScreen')} onClick={toggleFullScreen} />
        )}
        <Control icon={IconX} label={t('ceremony.stage.leave')} onClick={leave} />
      </div>
    </div>
  )
}
