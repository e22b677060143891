export { addDemo } from './demo.ts'
export { createLiveHub, type Live, type LiveHub, type Topic } from './live.ts'
export type { DemoCast, Module, ModuleDeps } from './module.ts'
export { siteRoutes } from './routes.ts'
