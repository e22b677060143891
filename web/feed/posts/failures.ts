import { ApiError } from '../../kit/api.ts'
import { toastError } from '../../kit/toast.ts'
import { dropPost } from '../cache.ts'

export const isPostGone = (error: unknown): boolean => error instanceof ApiError && error.code === 'post_not_found'

/** A post that the server has withdrawn since it was loaded also leaves the lists. */
export function showFailure(postId: string, error: unknown): void {
  toastError(error)
  if (isPostGone(error)) dropPost(postId)
}

/** What is already gone, from another tab say, counts as deleted. */
export function unlessGone(error: unknown): void {
  if (!(error instanceof ApiError) || error.status !== 404) throw error
}
