export interface LanguageStatus {
  id: string
  name: string
  available: boolean
  version: string | null
  /** Why it is not available, and how to mend that. */
  reason: string | null
}
