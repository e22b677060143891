import type { RateLimit } from '../../../../platform/limits/rate-limits.ts'
import type { Seal } from '../../../../platform/seal.ts'
import type { Confinements, IssuedAccounts } from '../../../accounts/index.ts'
import type { Notify } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'

export interface MembersContext extends JudgeContext {
  confinements: Confinements
  issuedAccounts: IssuedAccounts
  seal: Seal
  limits: Record<'guesses' | 'joins' | 'invitations' | 'rosters', RateLimit>
  notify: Record<'invited' | 'removed' | 'reset', Notify<{ title: string }>>
  publicUrl(): string
}
