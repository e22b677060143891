/** Begins the key of every query of the page. */
export const JOBS_KEY = ['admin-jobs']

export const REFRESH_MS = 3000
