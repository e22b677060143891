import type { Module } from '../site/index.ts'

/** One area of this module. Making it only registers handlers. */
export type Part = Partial<Pick<Module, 'routes' | 'rootRoutes' | 'start' | 'stop'>>
