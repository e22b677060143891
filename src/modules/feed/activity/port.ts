import type { Card, CardRequest } from '../../../contracts/activity.ts'
import type { User } from '../../accounts/index.ts'

export interface CardPort {
  /** In their order, and only what anyone may know. Undefined where nothing is left of a card. */
  describe(requests: CardRequest[]): Promise<(Card | undefined)[]>
  /** Refuses unless this person may announce the contest. */
  requireAnnouncer(user: User, contestId: string): Promise<void>
}
