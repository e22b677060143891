import { z } from 'zod'
import { Person } from '../accounts.ts'
import { Id } from '../common.ts'

export const MAX_FOLLOWING = 5000

const PersonName = Id.describe('An id, a username, or `me`')
export const PersonParams = z.object({ id: PersonName })
export const FollowParams = z.object({ id: PersonName, author_id: PersonName })

export const Author = Person.extend({ avatar_url: z.string().nullable().describe("From the server's root") })
export type Author = z.infer<typeof Author>

export const Profile = Person.extend({
  post_count: z.number().int().describe('Counts only the posts that the caller may see'),
  follower_count: z.number().int(),
  following_count: z.number().int(),
  follow_state: z.enum(['none', 'following']).describe('Whether the caller follows this person'),
  follows_me: z.boolean(),
})
export type Profile = z.infer<typeof Profile>
