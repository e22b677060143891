import { apiPath } from '../../../kit/api.ts'
import { contestKey } from '../contest-key.ts'

export const accountsPath = (contestId: string): string => apiPath`/contests/${contestId}/accounts`

export const accountsKey = (contestId: string): string[] => [...contestKey(contestId, 'entrants'), 'accounts']
