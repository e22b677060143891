import { type ReactNode, useLayoutEffect, useRef } from 'react'
import { typesetMaths } from '../../kit/maths.ts'
import classes from './text.module.css'

export interface FormulaProps {
  tex: string
  display: boolean
  /** What was typed, which is shown when it cannot be typeset. */
  source: string
}

/** With macros or a count of columns, a few characters can ask for millions of elements in every reader's tab. */
const UNBOUNDED = /\\(?:[gex]?def|(?:future)?let|(?:new|renew|provide)command)(?![a-z])|align(?:ed)?at/i

export function Formula({ tex, display, source }: FormulaProps): ReactNode {
  const element = useRef<HTMLSpanElement>(null)
  useLayoutEffect(() => {
    const root = element.current
    if (!root) return
    const span = document.createElement('span')
    span.className = display ? 'math math-display' : 'math'
    span.textContent = tex
    root.replaceChildren(span)
    if (!UNBOUNDED.test(tex)) typesetMaths(root)
    if (span.dataset.typeset !== 'yes') root.textContent = source
    // What scrolls sideways must be within the keyboard's reach.
    if (display) root.tabIndex = 0
  }, [tex, display, source])
  return <span ref={element} dir="ltr" className={display ? classes.displayed : undefined} />
}
