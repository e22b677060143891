export const en = {
  status: {
    title: 'Judge status',
    description: 'What each running worker can judge. Restart it after you install something.',
    none: 'No worker is judging',
    noneHint:
      'Submissions are accepted, and wait. With Redis, run this on a machine that has the compilers. Without it, restart the server with all queues.',
    process: 'tokiba {{command}} · process {{pid}} · version {{version}} · started',
    examining: 'It is still testing its sandbox and languages.',
    sandbox: 'Sandbox',
    inUse: 'Programs run in {{backend}}, {{slots}} at a time.',
    noSandbox: 'No sandbox works on this machine, so it runs no program.',
    languages: 'Languages',
    works: 'Works',
    fails: 'Not available',
  },
}
