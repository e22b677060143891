export const courseTabs = [] as const

export const assignmentTabs = [] as const

export const pages = [] as const
