/** Below the contest's heading and tabs. */
export const tabs = [] as const

export const pages = [] as const
