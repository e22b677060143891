import {
  type Icon,
  IconActivityHeartbeat,
  IconFlag,
  IconGauge,
  IconGavel,
  IconHistory,
  IconKey,
  IconLayoutDashboard,
  IconMailPlus,
  IconMessages,
  IconShieldCheck,
  IconSignature,
  IconSpeakerphone,
  IconStack2,
  IconUsers,
} from '@tabler/icons-react'
import type { ModuleName } from '../../src/contracts/site.ts'
import type { en } from './locales/en.ts'

export interface AdminPlace {
  to: string
  label: keyof typeof en.places
  icon: Icon
  /** It is there only while this module is on. */
  module?: ModuleName
}

export const PLACE_GROUPS: { heading?: keyof typeof en.groups; places: AdminPlace[] }[] = [
  { places: [{ to: '/admin', label: 'overview', icon: IconLayoutDashboard }] },
  {
    heading: 'people',
    places: [
      { to: '/admin/users', label: 'users', icon: IconUsers },
      { to: '/admin/invitations', label: 'invitations', icon: IconMailPlus },
      { to: '/links/plans', label: 'plans', icon: IconGauge, module: 'links' },
      { to: '/messages', label: 'messages', icon: IconMessages },
    ],
  },
  {
    heading: 'moderation',
    places: [
      { to: '/admin/reports', label: 'reports', icon: IconFlag },
      { to: '/links/safety', label: 'safety', icon: IconShieldCheck, module: 'links' },
      { to: '/admin/audit', label: 'audit', icon: IconHistory },
    ],
  },
  {
    heading: 'site',
    places: [
      { to: '/admin/site', label: 'site', icon: IconSignature },
      { to: '/announcements', label: 'announcements', icon: IconSpeakerphone },
      { to: '/admin/service-keys', label: 'serviceKeys', icon: IconKey, module: 'feed' },
    ],
  },
  {
    heading: 'system',
    places: [
      { to: '/admin/health', label: 'health', icon: IconActivityHeartbeat },
      { to: '/admin/jobs', label: 'jobs', icon: IconStack2 },
      { to: '/admin/judge', label: 'judge', icon: IconGavel, module: 'judge' },
    ],
  },
]
