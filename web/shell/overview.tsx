import { CatchBoundary } from '@tanstack/react-router'
import { lazy, type ReactNode, Suspense } from 'react'
import { useUser } from '../kit/session.ts'
import { Slot, useIsFilled } from '../kit/slot.tsx'
import { ErrorState } from '../kit/states.tsx'
import { useModules } from '../kit/web-module.ts'
import { useUnread } from '../site/bell.tsx'
import { withTexts } from '../site/texts.ts'
import { ModuleCard } from './module-card.tsx'
import classes from './overview.module.css'

const UnreadCard = lazy(async () => ({
  default: (await withTexts(import('../site/inbox/unread-card.tsx'))).UnreadCard,
}))

/** The home page of someone who is logged in: what cannot wait, then the feed beside everything else. */
export function Overview(): ReactNode {
  const hasUnread = useUnread(useUser().id) > 0
  const hasMain = useIsFilled('homeMain')
  const modules = useModules().filter(({ slots }) => !slots?.homeMain)
  const cards = (
    <div className={classes.cards}>
      {hasUnread && (
        <CatchBoundary getResetKey={() => 'unread'} errorComponent={ErrorState}>
          <Suspense>
            <UnreadCard />
          </Suspense>
        </CatchBoundary>
      )}
      {modules.map((module) => (
        <ModuleCard key={module.name} module={module} />
      ))}
    </div>
  )
  return (
    <>
      <Slot name="homeNow" />
      {hasMain ? (
        <div className={classes.columns}>
          <div>
            <Slot name="homeMain" />
          </div>
          {cards}
        </div>
      ) : (
        cards
      )}
    </>
  )
}
