import { z } from 'zod'
import { Count, Id, PageQuery, Time } from '../common.ts'
import { RevealQuery } from './media.ts'
import { Author, BlockedLinks } from './people.ts'
import { Mention, WrittenText } from './posts.ts'

export const NewComment = z.strictObject({
  text: WrittenText.refine((text) => text.trim() !== '', {
    message: 'This may not be empty',
    params: { code: 'required' },
  }),
})
export type NewComment = z.infer<typeof NewComment>

export const CommentParams = z.object({ id: Id, comment_id: Id })

export const CommentQuery = PageQuery.extend(RevealQuery.shape)
export type CommentQuery = z.infer<typeof CommentQuery>

export const Comment = z.object({
  id: Id,
  post_id: Id,
  author: Author,
  blocked_links: BlockedLinks,
  text: z.string(),
  mentions: z.array(Mention),
  created_at: Time,
  can_delete: z.boolean().describe("True for its writer and for the post's author"),
})
export type Comment = z.infer<typeof Comment>

export const LikeState = z.object({ liked_by_me: z.boolean(), like_count: Count })
export type LikeState = z.infer<typeof LikeState>
