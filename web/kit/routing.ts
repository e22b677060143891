import { createRootRoute, lazyRouteComponent } from '@tanstack/react-router'
import type { Role } from '../../src/contracts/accounts.ts'
import { ApiError } from './http.ts'

declare module '@tanstack/react-router' {
  interface StaticDataRouteOption {
    /** The least role that may open the page. A guest is sent to log in and then brought back. */
    access?: Role
    /** Admins manage on this page what others use on it, so for them it stands beside the administration's navigation. */
    isAdministered?: boolean
    /** Opens for a confined account, which is otherwise kept to the pages below its contest or exam. */
    allowConfined?: boolean
    /** `narrow` is a reading column. `full` is the whole window below the header, with no padding. `bare` has no header. */
    layout?: 'narrow' | 'full' | 'bare'
  }
}

/** The parent of every page. */
export const rootRoute = createRootRoute()

/**
 * A page whose script loads on first use. When that fails the router reloads the tab, which is right after an upgrade,
 * but while the server is away it would replace the app with the browser's error page.
 */
export const lazyPage: typeof lazyRouteComponent = (load, exportName) =>
  lazyRouteComponent(
    () =>
      load().catch(async (error: unknown) => {
        const isServing = await fetch('/healthz').then(
          (answer) => answer.ok,
          () => false,
        )
        throw isServing ? error : new ApiError(0, 'network', String(error))
      }),
    exportName,
  )
