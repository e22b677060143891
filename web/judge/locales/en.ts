export const en = {
  name: 'Judge',
  tagline: 'Solve programming problems in the browser and watch the verdict arrive.',
  errors: {
    package_invalid: 'The problem package is not valid: {{detail}}',
    package_unsupported: 'The problem package uses a feature that is not supported: {{detail}}',
  },
  fields: {},
}
