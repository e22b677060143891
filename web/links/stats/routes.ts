export const statsRoutes = [] as const
