export const en = {
  visibility: { public: 'Public', followers: 'Followers', private: 'Only me' },
  composer: {
    title: 'New post',
    text: 'Text of your post',
    placeholder: 'What are you working on?',
    audience: 'Who can see it',
    followersHint:
      'Anyone with an account can follow you and then read this. To approve followers first, edit your profile.',
    suggestions: 'People to mention',
    preview: 'Preview',
    syntax: 'Write @name to mention someone, `code` or a ``` block for code, and $x^2$ or $$x^2$$ for maths.',
    post: 'Post',
    posted: 'Posted',
  },
  images: {
    add: 'Add images',
    remove: 'Remove image {{number}}',
    uploading: 'Uploading {{name}}',
    cancel: 'Stop uploading {{name}}',
    altOf: 'Alt text of image {{number}}',
    altHint: 'Describe it for people who cannot see it',
    tooLarge: 'An image can be at most {{limit}} MiB.',
    tooMany: 'A post can have at most {{limit}} images.',
    nth: 'Image {{number}} of {{total}}',
    previous: 'Previous image',
    next: 'Next image',
  },
}
