export const ANNOUNCEMENTS_KEY = ['site-announcements']
