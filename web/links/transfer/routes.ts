import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../kit/routing.ts'
import { withTexts } from '../texts.ts'

const overview = createRoute({
  getParentRoute: () => rootRoute,
  path: '/links/transfer',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./transfer-page.tsx')), 'TransferPage'),
})

const oneImport = createRoute({
  getParentRoute: () => rootRoute,
  path: '/links/transfer/$id',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./import-page.tsx')), 'ImportPage'),
})

export const transferRoutes = [overview, oneImport] as const
