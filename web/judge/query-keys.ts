export const PROBLEMS_KEY = ['judge', 'problems']
export const SUBMISSIONS_KEY = ['judge', 'submissions']
export const LANGUAGES_KEY = ['judge', 'languages']
