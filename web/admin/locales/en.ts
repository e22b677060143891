export const en = {
  description: 'The background work of the whole site. This page refreshes by itself.',
  openBoard: 'Open bull-board',
  stale: 'These figures are out of date',

  redisAway: {
    title: 'Redis does not answer',
    message: 'No job starts until it is back. None is lost.',
  },
  unattended: {
    title: 'Jobs are waiting in the queue “{{queue}}”, and no process takes them',
    startWorker: 'None is lost. Start a worker with the same settings as the server:',
    restart: 'None is lost. Restart the server so that it works on every queue:',
    lacksModule: 'The processes on this queue have those jobs’ module off. Start one with it in TOKIBA_MODULES:',
  },
  disagreements: {
    secret: {
      title: 'The processes have different secrets',
      message: 'A login on {{first}} fails on {{second}}. Give all the same TOKIBA_SECRET.',
    },
    files: {
      title: 'The processes keep files in different places',
      message:
        'A file stored by {{first}} is missing for {{second}}. Give all the same object store, or on one machine the same TOKIBA_DATA_DIR.',
    },
    redis: {
      title: 'The processes use different Redis servers',
      message: 'A link changed on {{first}} stays as it was on {{second}}. Give all the same TOKIBA_REDIS_URL.',
    },
  },

  queues: {
    title: 'Queues',
    description: 'A waiting job is due now. A delayed one is due later, or will be tried again.',
    waiting: 'Waiting',
    oldest: 'Longest wait',
    running: 'Running',
    delayed: 'Delayed',
    dead: 'Dead',
    processes: 'Processes',
    held_one: '{{count, number}} job is kept until the module “{{module}}” is on again.',
    held_other: '{{count, number}} jobs are kept until the module “{{module}}” is on again.',
  },

  processes: {
    title: 'Processes',
    description: 'Servers and workers. One that is silent for 15 seconds counts as ended.',
    name: '{{command}} {{pid}} on {{host}}',
    live: 'Live',
    ended: 'Ended',
    version: 'Version {{version}}',
    started: 'started {{time}}',
    lastHeard: 'last heard {{duration}} ago',
    queues: 'Queues: {{names}}',
    modules: 'Modules: {{names}}',
    none: 'none',
  },

  dead: {
    title: 'Dead letters',
    description: 'Jobs that failed on every attempt, kept for 30 days. Mend the cause, then retry.',
    none: 'No dead letters',
    noneHint: 'A job that is given up appears here with its error.',
    queue: 'Queue',
    everyQueue: 'Every queue',
    facts_one: 'Queue {{queue}} · added {{created}} · given up {{died}} after {{count}} attempt',
    facts_other: 'Queue {{queue}} · added {{created}} · given up {{died}} after {{count}} attempts',
    retry: 'Retry',
    retryAll: 'Retry all',
    retried_one: '{{count, number}} job will run again.',
    retried_other: '{{count, number}} jobs will run again.',
    skipped_one: '{{count, number}} was left, because its module is off.',
    skipped_other: '{{count, number}} were left, because their module is off.',
    discard: 'Discard',
    discardTitle: 'Discard {{job}}?',
    discardMessage: 'Its work will never be done. This cannot be undone.',
    discarded: 'The job was discarded.',
  },

  errors: {
    dead_letter_not_found: 'This job was already retried or discarded.',
    job_module_off: 'This job’s module is off. Turn it on to retry the job.',
  },
}
