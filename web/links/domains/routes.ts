export const domainsRoutes = [] as const
