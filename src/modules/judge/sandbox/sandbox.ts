export type SandboxMode = 'auto' | 'landlock' | 'bubblewrap' | 'portable'
export type Backend = 'landlock+bubblewrap' | 'landlock' | 'bubblewrap'

export interface SandboxStatus {
  /** Null when nothing can be confined here; the checks then say why, and how to mend it. */
  backend: Backend | null
  checks: SandboxCheck[]
}

export interface SandboxCheck {
  name: string
  ok: boolean
  detail: string
}

/** A fault of the judge, never of the program being judged. */
export class SandboxError extends Error {
  override name = 'SandboxError'
}
