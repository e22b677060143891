export const en = {
  name: 'Short links',
  tagline: 'Turn a long address into a short one and see how often it is opened.',
  errors: {
    link_not_found: 'There is no such link.',
  },
  fields: {},
}
