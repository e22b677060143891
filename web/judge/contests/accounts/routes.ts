import { createRoute } from '@tanstack/react-router'
import { lazyPage } from '../../../kit/routing.ts'
import { contestRoute } from '../contest-route.ts'
import { withTexts } from '../texts.ts'

const accounts = createRoute({
  getParentRoute: () => contestRoute,
  path: 'accounts',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./accounts-page.tsx')), 'AccountsPage'),
})

const slips = createRoute({
  getParentRoute: () => contestRoute,
  path: 'accounts/slips',
  staticData: { access: 'user' },
  validateSearch: ({ account }): { account?: string } => (account ? { account: String(account) } : {}),
  component: lazyPage(() => withTexts(import('./slips-page.tsx')), 'SlipsPage'),
})

/** Below the contest's heading and tabs. */
export const tabs = [accounts, slips] as const

export const pages = [] as const
