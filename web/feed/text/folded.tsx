import { Anchor } from '@mantine/core'
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import classes from './text.module.css'

const FOLD_OVER_PX = 400

/** What the reader has opened stays open, or a list would be shorter on Back than when they left it. */
const opened = new Set<string>()

/** Shows only the top of something tall, until the reader asks for the rest. */
export function Folded({ id, children }: { id: string; children: ReactNode }): ReactNode {
  const { t } = useTranslation('feed')
  const content = useRef<HTMLDivElement>(null)
  const [isTall, setTall] = useState(false)
  const [isOpen, setOpen] = useState(opened.has(id))

  useLayoutEffect(() => {
    const element = content.current
    if (!element) return
    const measure = (): void => setTall(element.offsetHeight > FOLD_OVER_PX)
    measure()
    const observer = new ResizeObserver(measure)
    observer.observe(element)
    return () => observer.disconnect()
  }, [])

  function toggle(): void {
    if (!opened.delete(id)) opened.add(id)
    setOpen(!isOpen)
  }

  return (
    <>
      <div className={isTall && !isOpen ? classes.folded : undefined}>
        <div ref={content}>{children}</div>
      </div>
      {isTall && (
        <Anchor
          component="button"
          display="block"
          pos="relative"
          size="sm"
          py={2}
          aria-expanded={isOpen}
          onClick={toggle}
        >
          {t(isOpen ? 'post.showLess' : 'post.showMore')}
        </Anchor>
      )}
    </>
  )
}
