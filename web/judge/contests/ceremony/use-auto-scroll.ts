import { useReducedMotion } from '@mantine/hooks'
import { type RefObject, useEffect, useRef } from 'react'

const AT_THE_TOP_MS = 20_000
const PER_SCREEN_MS = 8000

/** Turns a table a screen of whole rows at a time, and goes back to the leaders, where it stays longest. */
export function useAutoScroll(isOn: boolean): RefObject<HTMLElement | null> {
  const screen = useRef<HTMLElement>(null)
  const isStill = useReducedMotion()
  useEffect(() => {
    if (!isOn) return
    let timer = setTimeout(turn, PER_SCREEN_MS)
    function turn(): void {
      const { scrollTop = 0, clientHeight = 0, scrollHeight = 0 } = screen.current ?? {}
      const table = screen.current?.querySelector('table')
      const rowPx = table?.tBodies[0]?.rows[0]?.getBoundingClientRect().height || 1
      const rows = Math.max(1, Math.floor((clientHeight - (table?.tHead?.offsetHeight ?? 0)) / rowPx))
      const isAtEnd = scrollTop + clientHeight >= scrollHeight - 2
      const top = isAtEnd ? 0 : (Math.round(scrollTop / rowPx) + rows) * rowPx
      screen.current?.scrollTo({ top, behavior: isStill ? 'instant' : 'smooth' })
      timer = setTimeout(turn, isAtEnd ? AT_THE_TOP_MS : PER_SCREEN_MS)
    }
    return () => clearTimeout(timer)
  }, [isOn, isStill])
  return screen
}
