export const transferRoutes = [] as const
