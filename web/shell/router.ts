import { createRoute, createRouter, type Router } from '@tanstack/react-router'
import { accountRoutes } from '../accounts/index.ts'
import { adminRoutes } from '../admin/index.ts'
import { feed } from '../feed/index.ts'
import { judge } from '../judge/index.ts'
import { BASE_PATH } from '../kit/return-path.ts'
import { lazyPage, rootRoute } from '../kit/routing.ts'
import { LoadingState, NotFoundPage } from '../kit/states.tsx'
import type { MountedModule } from '../kit/web-module.ts'
import { links } from '../links/index.ts'
import { siteRoutes } from '../site/index.ts'
import { ErrorPage } from './error-page.tsx'
import { Layout } from './layout.tsx'

export const ALL_MODULES: readonly MountedModule[] = [judge, feed, links]

const homeRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: '/',
  component: lazyPage(() => import('./home-page.tsx'), 'HomePage'),
})

const fixedRoutes = [homeRoute, ...accountRoutes, ...adminRoutes, ...siteRoutes]

type ModuleRoute = (typeof judge | typeof feed | typeof links)['routes'][number]
type RouteTree = ReturnType<typeof rootRoute.addChildren<((typeof fixedRoutes)[number] | ModuleRoute)[]>>
export type AppRouter = Router<RouteTree>

declare module '@tanstack/react-router' {
  interface Register {
    router: AppRouter
  }
}

/** Links are checked against the routes of every module, but only those given here exist. */
export function createAppRouter(modules: readonly MountedModule[]): AppRouter {
  rootRoute.update({ component: Layout })
  const routes = [...fixedRoutes, ...(modules.flatMap((module) => module.routes) as ModuleRoute[])]
  return createRouter({
    routeTree: rootRoute.addChildren(routes),
    basepath: BASE_PATH,
    scrollRestoration: true,
    defaultPreload: 'intent',
    defaultPendingComponent: LoadingState,
    defaultNotFoundComponent: NotFoundPage,
    defaultErrorComponent: ErrorPage,
  })
}
