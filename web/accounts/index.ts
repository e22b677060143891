import { createRoute } from '@tanstack/react-router'
import type { Locales } from '../kit/i18n.ts'
import { lazyPage, rootRoute } from '../kit/routing.ts'
import { signInRoutes } from './sign-in/routes.ts'
import { withSignInTexts } from './sign-in/texts.ts'

function returnSearch({ next }: Record<string, unknown>): { next?: string } {
  return { next: typeof next === 'string' ? next : undefined }
}

const login = createRoute({
  getParentRoute: () => rootRoute,
  path: '/login',
  staticData: { allowConfined: true },
  validateSearch: returnSearch,
  component: lazyPage(() => withSignInTexts(import('./login-page.tsx')), 'LoginPage'),
})

const register = createRoute({
  getParentRoute: () => rootRoute,
  path: '/register',
  validateSearch: returnSearch,
  component: lazyPage(() => withSignInTexts(import('./register-page.tsx')), 'RegisterPage'),
})

const setup = createRoute({
  getParentRoute: () => rootRoute,
  path: '/setup',
  component: lazyPage(() => import('./register-page.tsx'), 'SetupPage'),
})

const settings = createRoute({
  getParentRoute: () => rootRoute,
  path: '/settings',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => withSignInTexts(import('./settings-page.tsx')), 'SettingsPage'),
})

const users = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin/users',
  staticData: { access: 'admin' },
  component: lazyPage(() => import('./users-page.tsx'), 'UsersPage'),
})

export const accountRoutes = [login, register, setup, settings, users, ...signInRoutes]

export const accountLocales: Locales = {
  en: async () => (await import('./locales/en.ts')).en,
  ja: async () => (await import('./locales/ja.ts')).ja,
}
