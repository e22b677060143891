import type { TagCount } from '../../../src/contracts/judge/problems.ts'
import { usePagedList } from '../../kit/paged-list.tsx'
import { PROBLEMS_KEY } from '../query-keys.ts'

export function useTags(): string[] {
  return usePagedList<TagCount>(PROBLEMS_KEY, '/problem-tags').items.map(({ name }) => name)
}
