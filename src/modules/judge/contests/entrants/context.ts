import type { Notify } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'

export interface EntrantsContext extends JudgeContext {
  publicUrl(): string
  notifyInvited: Notify<{ contest: string }>
  notifyDisqualified: Notify<{ contest: string; reason: string }>
}
