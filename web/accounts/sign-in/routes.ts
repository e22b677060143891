import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../kit/routing.ts'
import { withSignInTexts } from './texts.ts'

const getParentRoute = (): typeof rootRoute => rootRoute

export const signInRoutes = [
  createRoute({
    getParentRoute,
    path: '/login/oidc',
    staticData: { allowConfined: true },
    component: lazyPage(() => withSignInTexts(import('./return-page.tsx')), 'ReturnPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/forgot-password',
    component: lazyPage(() => withSignInTexts(import('./forgot-page.tsx')), 'ForgotPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/reset-password',
    component: lazyPage(() => withSignInTexts(import('./reset-page.tsx')), 'ResetPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/verify-email',
    component: lazyPage(() => withSignInTexts(import('./verify-page.tsx')), 'VerifyPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/admin/invitations',
    staticData: { access: 'admin' },
    component: lazyPage(() => withSignInTexts(import('./invitations-page.tsx')), 'InvitationsPage'),
  }),
]
