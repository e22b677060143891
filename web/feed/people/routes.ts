import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../kit/routing.ts'
import { withTexts } from '../texts.ts'

const people = createRoute({
  getParentRoute: () => rootRoute,
  path: '/feed/people',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./people-page.tsx')), 'PeoplePage'),
})

const edit = createRoute({
  getParentRoute: () => rootRoute,
  path: '/feed/profile/edit',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./edit-profile-page.tsx')), 'EditProfilePage'),
})

const requests = createRoute({
  getParentRoute: () => rootRoute,
  path: '/feed/profile/requests',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./own-lists.tsx')), 'RequestsPage'),
})

const muted = createRoute({
  getParentRoute: () => rootRoute,
  path: '/feed/profile/muted',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./own-lists.tsx')), 'MutedPage'),
})

const blocked = createRoute({
  getParentRoute: () => rootRoute,
  path: '/feed/profile/blocked',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./own-lists.tsx')), 'BlockedPage'),
})

export const peopleRoutes = [people, edit, requests, muted, blocked] as const
