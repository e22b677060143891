export const en = {
  name: 'Short links',
  tagline: 'Turn a long address into a short one and see how often it is opened.',
  errors: {
    link_not_found: 'There is no such link.',
    unsafe_target: 'A short link may not lead there.',
    alias_taken: 'This alias is taken. Choose another.',
    link_gone: 'This link no longer works.',
  },
  fields: {},
}
