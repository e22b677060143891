import { createRootRoute } from '@tanstack/react-router'
import type { Role } from '../../src/contracts/accounts.ts'

declare module '@tanstack/react-router' {
  interface StaticDataRouteOption {
    /** The least role that may open the page. A guest is sent to log in and then brought back. */
    access?: Role
    /** `narrow` is a reading column. `full` is the whole window below the header, with no padding. */
    layout?: 'narrow' | 'full'
  }
}

/** The parent of every page. */
export const rootRoute = createRootRoute()
