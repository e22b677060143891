import { z } from 'zod'

export const ProfileParams = z.object({ username: z.string().min(1).max(100).describe('Or `me`') })
