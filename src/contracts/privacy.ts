import { z } from 'zod'

export const OwnDeletion = z.object({
  password: z.string().max(1024).optional().describe('Without a password, the login must be under ten minutes old'),
})
export type OwnDeletion = z.infer<typeof OwnDeletion>
