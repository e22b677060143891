import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../kit/routing.ts'
import { profileRoutes } from './profile/routes.ts'
import { withTexts } from './texts.ts'

const notifications = createRoute({
  getParentRoute: () => rootRoute,
  path: '/notifications',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./inbox/notifications-page.tsx')), 'NotificationsPage'),
})

const reports = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin/reports',
  staticData: { access: 'admin' },
  component: lazyPage(() => withTexts(import('./reports-page.tsx')), 'ReportsPage'),
})

const audit = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin/audit',
  staticData: { access: 'admin' },
  component: lazyPage(() => withTexts(import('./audit-page.tsx')), 'AuditPage'),
})

const messages = createRoute({
  getParentRoute: () => rootRoute,
  path: '/messages',
  staticData: { isAdministered: true, access: 'user', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./messages/messages-page.tsx')), 'MessagesPage'),
})

const thread = createRoute({
  getParentRoute: () => rootRoute,
  path: '/messages/$id',
  staticData: { isAdministered: true, access: 'user', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./messages/thread-page.tsx')), 'ThreadPage'),
})

const announcements = createRoute({
  getParentRoute: () => rootRoute,
  path: '/announcements',
  staticData: { isAdministered: true, layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./announcements/announcements-page.tsx')), 'AnnouncementsPage'),
})

export const siteRoutes = [...profileRoutes, notifications, reports, audit, messages, thread, announcements]
