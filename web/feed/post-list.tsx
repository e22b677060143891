import type { ReactNode } from 'react'
import type { Post } from '../../src/contracts/feed/posts.ts'
import type { PagedList } from '../kit/paged-list.tsx'
import { EndlessList } from './endless-list.tsx'
import { PostRow } from './posts/post-row.tsx'

export function PostList(props: { list: PagedList<Post>; empty: ReactNode; end: ReactNode }): ReactNode {
  return <EndlessList {...props}>{(post) => <PostRow post={post} />}</EndlessList>
}
