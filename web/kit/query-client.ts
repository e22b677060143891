import { QueryClient } from '@tanstack/react-query'
import { ApiError } from './http.ts'

export function mayPass(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 0 || error.status >= 500)
}

// 'always': a classroom's server can be in reach while the browser believes that it is offline.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: (failures, error) => failures < 2 && mayPass(error) },
    mutations: { networkMode: 'always' },
  },
})
