export const en = {
  title: {
    problem: 'Share this problem',
    contest: 'Share this contest',
    course_invitation: 'Invite people to this course',
    submission: 'Share this solution',
    post: 'Share this post',
  },
  access: {
    problem: 'The link opens the problem only for people who may see it.',
    contest: 'The link opens the contest only for people who may see it.',
    course_invitation:
      'The link holds the join code. Anyone with an account can use it until you replace or close the code.',
    submission: 'The link opens the solution for anyone with an account, for as long as it is shared.',
    post: 'The link opens the post only for people who may see it.',
  },
  restricted: 'This is not open to everyone now. The link lets nobody in who could not see it already.',
  shut: 'Others cannot open this post for now: its problem is hidden, or in a running contest or exam. The link will work once the problem is open.',
  localOnly: 'This address works only on this computer, until an admin opens the site to others.',
  takenDown: 'An admin has taken the short link down. This is the plain address.',
  shortLink: 'Short link',
  address: 'Address',
  qr: 'QR code of the link',
  download: 'Download the QR code as {{format}}',
  project: 'Show full screen',
  scan: 'Scan the code, or go to',
  code: 'Join code',
}
