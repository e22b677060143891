import type { NewShare } from '../../../src/contracts/shares.ts'

export interface SharedThing extends NewShare {
  /** Its page below `/app`, for a site without short links. */
  path: string
  /** Shown in the dialog and on the projector. It is no part of the link. */
  title: string
  /** Something to type instead of following the link. */
  code?: string
  /** Not everyone can open it now. */
  isRestricted?: boolean
  /** A post that others cannot get for now, because of its problem. */
  isShut?: boolean
}
