import type { RateLimit } from '../../../../platform/limits/rate-limits.ts'
import type { Seal } from '../../../../platform/seal.ts'
import type { Confinements } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'

export interface AccountsContext extends JudgeContext {
  confinements: Confinements
  seal: Seal
  /** Counts the deeds that read a file or hash passwords. */
  bulkLimit: RateLimit
  publicUrl(): string
}
