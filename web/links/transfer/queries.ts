import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { LinkImport } from '../../../src/contracts/links/transfer.ts'
import { api, apiPath } from '../../kit/api.ts'

const POLL_MS = 700

export const IMPORTS_KEY = ['link-imports']

export const importKey = (id: string): string[] => ['link-import', id]

export const isBusy = ({ state }: LinkImport): boolean => state === 'running' || state === 'undoing'

export function useImport(id: string): UseQueryResult<LinkImport> {
  return useQuery({
    queryKey: importKey(id),
    queryFn: () => api.get<LinkImport>(apiPath`/link-imports/${id}`),
    refetchInterval: ({ state: { data } }) => (data && isBusy(data) ? POLL_MS : false),
  })
}
