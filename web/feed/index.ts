import { IconMessages } from '@tabler/icons-react'
import { createRoute } from '@tanstack/react-router'
import { lazy } from 'react'
import { lazyPage, rootRoute } from '../kit/routing.ts'
import type { WebModule } from '../kit/web-module.ts'

const timeline = createRoute({
  getParentRoute: () => rootRoute,
  path: '/feed',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => import('./timeline-page.tsx'), 'TimelinePage'),
})

const post = createRoute({
  getParentRoute: () => rootRoute,
  path: '/feed/posts/$id',
  staticData: { layout: 'narrow' },
  component: lazyPage(() => import('./post-page.tsx'), 'PostPage'),
})

const people = createRoute({
  getParentRoute: () => rootRoute,
  path: '/feed/people',
  staticData: { access: 'user', layout: 'narrow' },
  // The router reads `?q=12` as a number.
  component: lazyPage(() => import('./people-page.tsx'), 'PeoplePage'),
})

const profile = createRoute({
  getParentRoute: () => rootRoute,
  path: '/feed/people/$username',
  staticData: { layout: 'narrow' },
  component: lazyPage(() => import('./profile-page.tsx'), 'ProfilePage'),
})

const profilePosts = createRoute({
  getParentRoute: () => profile,
  path: '/',
  component: lazyPage(() => import('./profile-page.tsx'), 'ProfilePosts'),
})

const followers = createRoute({
  getParentRoute: () => profile,
  path: '/followers',
  staticData: { access: 'user' },
  component: lazyPage(() => import('./profile-page.tsx'), 'ProfileFollowers'),
})

const following = createRoute({
  getParentRoute: () => profile,
  path: '/following',
  staticData: { access: 'user' },
  component: lazyPage(() => import('./profile-page.tsx'), 'ProfileFollowing'),
})

export const feed = {
  name: 'feed',
  icon: IconMessages,
  routes: [timeline, post, people, profile.addChildren([profilePosts, followers, following])],
  nav: [{ to: '/feed', label: 'name', icon: IconMessages, access: 'user' }],
  HomeCard: lazy(async () => ({ default: (await import('./home-card.tsx')).HomeCard })),
  locales: {
    en: async () => (await import('./locales/en.ts')).en,
    ja: async () => (await import('./locales/ja.ts')).ja,
  },
} satisfies WebModule<'feed'>
