/** One line of `doctor`. */
export interface Check {
  name: string
  /** `warning`: something is missing, and the product works without it. */
  status: 'ok' | 'warning' | 'failed'
  detail: string
}
