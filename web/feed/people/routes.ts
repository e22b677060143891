import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../kit/routing.ts'
import { withPeopleTexts } from './texts.ts'

const people = createRoute({
  getParentRoute: () => rootRoute,
  path: '/feed/people',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => withPeopleTexts(import('./people-page.tsx')), 'PeoplePage'),
})

const profile = createRoute({
  getParentRoute: () => rootRoute,
  path: '/feed/people/$username',
  staticData: { layout: 'narrow' },
  component: lazyPage(() => withPeopleTexts(import('./profile-page.tsx')), 'ProfilePage'),
})

const profilePosts = createRoute({
  getParentRoute: () => profile,
  path: '/',
  component: lazyPage(() => withPeopleTexts(import('./profile-page.tsx')), 'ProfilePosts'),
})

const followers = createRoute({
  getParentRoute: () => profile,
  path: '/followers',
  staticData: { access: 'user' },
  component: lazyPage(() => withPeopleTexts(import('./profile-page.tsx')), 'ProfileFollowers'),
})

const following = createRoute({
  getParentRoute: () => profile,
  path: '/following',
  staticData: { access: 'user' },
  component: lazyPage(() => withPeopleTexts(import('./profile-page.tsx')), 'ProfileFollowing'),
})

export const peopleRoutes = [people, profile.addChildren([profilePosts, followers, following])] as const
