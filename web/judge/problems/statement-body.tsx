import { type ReactNode, useLayoutEffect, useRef } from 'react'
import { typesetMaths } from '../../kit/maths.ts'
import classes from '../../kit/prose.module.css'

/** `html` comes from the server's renderer, which makes only allow-listed elements. */
export function StatementBody({ html, language }: { html: string; language: string }): ReactNode {
  const element = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    const root = element.current
    if (!root) return
    root.innerHTML = html
    typesetMaths(root)
    // What scrolls sideways must be within the keyboard's reach.
    const wide = root.querySelectorAll<HTMLElement>('pre, table, .math-display')
    const observer = new ResizeObserver(() => {
      for (const block of wide) if (block.scrollWidth > block.clientWidth) block.tabIndex = 0
    })
    observer.observe(root)
    return () => observer.disconnect()
  }, [html])
  return <div ref={element} lang={language} className={classes.prose} />
}
