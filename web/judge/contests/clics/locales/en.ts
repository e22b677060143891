export const en = {
  clics: {},
  errors: { event_feed_invalid: 'The feed cannot be imported. {{detail}}' },
}
