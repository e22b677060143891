import { createRoute } from '@tanstack/react-router'
import { lazyPage } from '../../../kit/routing.ts'
import { contestRoute } from '../contest-route.ts'
import { withTexts } from '../texts.ts'

const clarifications = createRoute({
  getParentRoute: () => contestRoute,
  path: 'clarifications',
  component: lazyPage(() => withTexts(import('./clarifications-tab.tsx')), 'ClarificationsTab'),
})

const balloons = createRoute({
  getParentRoute: () => contestRoute,
  path: 'balloons',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./balloons-tab.tsx')), 'BalloonsTab'),
})

/** Below the contest's heading and tabs. */
export const tabs = [clarifications, balloons] as const

export const pages = [] as const
