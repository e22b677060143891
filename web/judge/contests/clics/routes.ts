import { createRoute } from '@tanstack/react-router'
import { lazyPage } from '../../../kit/routing.ts'
import { contestRoute } from '../contest-route.ts'
import { withTexts } from '../texts.ts'

const tools = createRoute({
  getParentRoute: () => contestRoute,
  path: '/tools',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./tools-page.tsx')), 'ToolsPage'),
})

/** Below the contest's heading and tabs. */
export const tabs = [tools] as const

export const pages = [] as const
