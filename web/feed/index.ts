import { IconMessages } from '@tabler/icons-react'
import { createRoute } from '@tanstack/react-router'
import { lazy } from 'react'
import { lazyPage, rootRoute } from '../kit/routing.ts'
import type { WebModule } from '../kit/web-module.ts'
import { OwnAvatar } from './own-avatar.tsx'
import { peopleRoutes } from './people/routes.ts'
import { serviceKeysRoute } from './service/index.ts'
import { pageTexts, withTexts } from './texts.ts'

const timeline = createRoute({
  getParentRoute: () => rootRoute,
  path: '/feed',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./timeline/timeline-page.tsx')), 'TimelinePage'),
})

const post = createRoute({
  getParentRoute: () => rootRoute,
  path: '/feed/posts/$id',
  staticData: { layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./posts/post-page.tsx')), 'PostPage'),
})

export const feed = {
  name: 'feed',
  icon: IconMessages,
  routes: [timeline, post, ...peopleRoutes, serviceKeysRoute],
  nav: [{ to: '/feed', label: 'name', icon: IconMessages, access: 'user' }],
  HomePage: lazy(async () => ({ default: (await withTexts(import('./timeline/home-page.tsx'))).HomePage })),
  OwnAvatar,
  slots: {
    profile: lazy(async () => ({ default: (await withTexts(import('./people/profile-page.tsx'))).ProfilePage })),
    homeMain: lazy(async () => ({ default: (await withTexts(import('./timeline/latest-posts.tsx'))).LatestPosts })),
    problemPosts: lazy(async () => ({
      default: (await withTexts(import('./subjects/problem-posts.tsx'))).ProblemPosts,
    })),
    settings: lazy(async () => ({
      default: (await withTexts(import('./settings-sections.tsx'))).SettingsSections,
    })),
    announceContest: lazy(async () => ({
      default: (await withTexts(import('./activity/announce-button.tsx'))).AnnounceButton,
    })),
  },
  siteTexts: pageTexts,
  locales: {
    en: async () => (await import('./locales/en.ts')).en,
    ja: async () => (await import('./locales/ja.ts')).ja,
  },
} satisfies WebModule<'feed'>
