import { z } from 'zod'
import { Id } from '../common.ts'
import { WrittenText } from './posts.ts'

export const ContestAnnouncement = z.strictObject({
  contest_id: Id,
  text: WrittenText.default(''),
})
export type ContestAnnouncement = z.infer<typeof ContestAnnouncement>
