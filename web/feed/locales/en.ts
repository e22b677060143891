export const en = {
  name: 'Feed',
  tagline: 'Post what you are working on and follow the people you learn from.',
  people: { title: 'People' },
  profile: { title: 'Profile' },
  errors: {
    post_not_found: 'This post was deleted, or it is not open to you.',
    comment_not_found: 'This comment was deleted.',
    media_not_found: 'This image is gone. Add it again.',
    media_quota_exceeded: 'Your images take up all your space. Delete posts with images to make room.',
    blocked: 'One of you has blocked the other.',
    follow_request_not_found: 'This request was withdrawn or already answered.',
    cursor_expired: 'This view of your feed has expired. Reload it to go on.',
    too_many_follows: 'You follow as many people as one account may. Unfollow someone first.',
  },
  fields: {
    not_an_image: 'This is not a JPEG, PNG, WebP, GIF or AVIF image, or it is damaged.',
    too_many_pixels: 'This image has too many pixels. Scale it down.',
    media_unavailable: 'An image is no longer available. Remove it and add it again.',
    too_many_bytes: 'This takes more than {{limit}} bytes. Shorten it.',
  },
}
