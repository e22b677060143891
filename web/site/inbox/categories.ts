import {
  type Icon,
  IconAlarm,
  IconAt,
  IconBell,
  IconFlag,
  IconLink,
  IconMessageCircle,
  IconMessageQuestion,
  IconSchool,
  IconUserPlus,
} from '@tabler/icons-react'
import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { CategorySettings, NotificationCategory } from '../../../src/contracts/notifications.ts'
import { api } from '../../kit/api.ts'
import { INBOX_KEY } from '../bell.tsx'

export const CATEGORY_ICONS: Record<NotificationCategory, Icon> = {
  replies: IconMessageCircle,
  mentions: IconAt,
  follows: IconUserPlus,
  clarifications: IconMessageQuestion,
  deadlines: IconAlarm,
  courses: IconSchool,
  contests: IconFlag,
  links: IconLink,
  other: IconBell,
}

export function useCategories(): UseQueryResult<CategorySettings> {
  return useQuery({
    queryKey: [...INBOX_KEY, 'categories'],
    queryFn: () => api.get<CategorySettings>('/notifications/categories'),
  })
}
