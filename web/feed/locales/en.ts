export const en = {
  name: 'Feed',
  tagline: 'Post what you are working on and follow the people you learn from.',
  errors: {
    post_not_found: 'This post was deleted, or it is not open to you.',
    too_many_follows: 'You follow as many people as one account may. Unfollow someone first.',
  },
  fields: {},
}
