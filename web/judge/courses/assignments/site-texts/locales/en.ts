export const en = {
  notices: {
    'course-due-soon': '{{title}} in {{course}} is due on {{time}}.',
    'course-exam-soon': 'Your exam {{title}} in {{course}} starts on {{time}}.',
    'course-assignment': '{{course}} has a new assignment: {{title}}',
    'course-extension': 'Your deadline for {{title}} has changed.',
  },
  audited: {
    'course-assignment-create': 'Made an assignment',
    'course-assignment-change': 'Changed an assignment',
    'course-assignment-problems': "Changed an assignment's problems",
    'course-assignment-delete': 'Deleted an assignment',
    'course-extension': 'Gave an extension',
    'course-extension-end': 'Took an extension back',
    'course-rejudge': "Rejudged an assignment's submissions",
  },
}
