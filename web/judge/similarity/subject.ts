import { useMatch, useParams } from '@tanstack/react-router'
import { apiPath } from '../../kit/api.ts'

/** The assignment or the contest that the address names. */
export interface Subject {
  id: string
  isContest: boolean
  /** Of its check, in the API. */
  path: string
  key: string[]
  listPage: '/contests/$id/jury/similarity' | '/assignments/$id/similarity'
  pairPage: `${Subject['listPage']}/$pairId`
}

export function useSubject(): Subject {
  const { id = '' } = useParams({ strict: false })
  const isContest = useMatch({ from: '/contests/$id', shouldThrow: false }) !== undefined
  const listPage = isContest ? '/contests/$id/jury/similarity' : '/assignments/$id/similarity'
  const path = isContest ? apiPath`/contests/${id}/jury/similarity` : apiPath`/assignments/${id}/similarity`
  return { id, isContest, path, key: ['judge', 'similarity', id], listPage, pairPage: `${listPage}/$pairId` }
}
