import { ID_LENGTH, isId } from '../../../platform/ids.ts'

/** A post's primary key. */
export interface PostRef {
  author_id: string
  id: string
}

/** Carries the author, so that the id alone finds the post's shard. */
export function toPublicId({ author_id, id }: PostRef): string {
  return id + author_id
}

export function fromPublicId(publicId: string): PostRef | undefined {
  const ref = { id: publicId.slice(0, ID_LENGTH), author_id: publicId.slice(ID_LENGTH) }
  return isId(ref.id) && isId(ref.author_id) ? ref : undefined
}
