import { type Icon, IconLock, IconUsers, IconWorld } from '@tabler/icons-react'
import type { VISIBILITIES, Visibility } from '../../src/contracts/feed/posts.ts'

export const visibilities: typeof VISIBILITIES = ['public', 'followers', 'private']

export const VISIBILITY_ICONS: Record<Visibility, Icon> = { public: IconWorld, followers: IconUsers, private: IconLock }
