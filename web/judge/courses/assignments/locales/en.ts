export const en = {
  "assignments": {
    "new": "New assignment",
    "exam": "Exam",
    "draft": "Draft",
    "extended": "Extended for you",
    "held": "Results held",
    "archived": "This course is archived, so its assignments cannot be changed.",
    "phases": {
      "upcoming": "Not open yet",
      "open": "Open",
      "late": "Past the deadline",
      "closed": "Closed"
    },
    "clock": {
      "upcoming": "Opens in",
      "open": "Due in",
      "late": "Closes in",
      "days_one": "{{count}} day {{clock}}",
      "days_other": "{{count}} days {{clock}}"
    },
    "tabs": {
      "label": "Assignment",
      "overview": "Overview",
      "submissions": "Submissions",
      "marks": "Marks",
      "extensions": "Extensions",
      "exam": "Exam",
      "similarity": "Similarity",
      "settings": "Settings"
    },
    "list": {
      "title": "Assignments",
      "hint": "What is due first is at the top.",
      "hintStaff": "Students see an assignment once it is published, and its problems once it opens.",
      "none": "No assignments yet",
      "noneHint": "They appear here when a teacher publishes them.",
      "noneHintTeacher": "Choose some problems and a deadline to make the first one.",
      "submitters": "{{number}} of {{total}} have submitted",
      "untouched": "Nothing submitted",
      "tried": "{{number}} of {{total}} submitted",
      "solved": "{{number}} of {{total}} solved"
    },
    "facts": {
      "title": "Terms",
      "opens": "Opens",
      "due": "Due",
      "ends": "Ends",
      "usualDue": "Due for the others",
      "closes": "Late work until",
      "late": "Late work",
      "notTaken": "Not taken",
      "penalty": "Late penalty",
      "credit": "Partial credit",
      "partial": "Where a problem gives it",
      "whole": "None",
      "languages": "Languages",
      "anyLanguage": "Any",
      "best": "For each problem, the submission that earns the most counts."
    },
    "penalties": {
      "none": "No penalty",
      "once": "{{percent}}% off",
      "day": "{{percent}}% off for each day begun"
    },
    "form": {
      "details": "Details and terms",
      "zone": "Times are in this device's time zone.",
      "remarks": "Times are in this device's time zone. A new deadline or penalty also changes the marks of work that is already in.",
      "title": "Title",
      "description": "Instructions",
      "descriptionHint": "Markdown. Students can read this before the opening too.",
      "kind": "Kind",
      "kinds": {
        "homework": "Homework",
        "exam": "Exam"
      },
      "kindHints": {
        "homework": "Students work on it whenever they like until the deadline.",
        "exam": "While a student sits it, their account opens nothing else. Set sittings, addresses and the release of results on its Exam tab."
      },
      "takesLate": "Take late work",
      "takesLateHint": "For this long after each student's own deadline.",
      "late_days": "Days",
      "late_hours": "Hours",
      "late_penalty_percent": "Penalty (%)",
      "penaltyPer": "Taken",
      "per": {
        "once": "Once",
        "day": "For each day begun"
      },
      "partial": "Give partial credit",
      "partialHint": "A submission that is not accepted keeps the points of the subtasks that it passed.",
      "holds": "Hold results back",
      "holdsHint": "Students learn no verdict or mark, only whether their program compiles. Turn this off to release them.",
      "languagesHint": "Choose none to allow the course's.",
      "saveDraft": "Save as a draft"
    },
    "problems": {
      "hint": "Students see them from the opening, in this order. A problem with submissions cannot be taken out.",
      "points": "Points",
      "removeWarning": "The assignment has opened. When you save, the problem disappears for everyone, and so do the marks given for it by hand.",
      "publicWarning": "Public problems ({{labels}}) are no secret: students can read them and have them judged outside the course.",
      "recalledWarning": "These were public and have been hidden since, so students can no longer read or solve them: {{labels}}. Their marks stay.",
      "restore": "Show mine here again"
    },
    "publishing": {
      "title": "Publishing",
      "isDraft": "This is a draft. Only the staff can see it.",
      "isPublished": "Students can see it, and it counts towards their marks.",
      "publish": "Publish",
      "unpublish": "Make it a draft again",
      "unpublishWarning": "Students no longer see it, and it counts for no marks. Anyone who is sitting it as an exam is let go. Their work is kept.",
      "delete": "Delete the assignment",
      "deleteWarning": "Its settings, extensions and any marks given by hand are lost for good. Its problems are not deleted."
    },
    "extensions": {
      "hint": "A later deadline for one student. It also covers what they have already sent, and the time for late work follows it.",
      "give": "Give an extension",
      "changeOf": "Extension for {{name}}",
      "search": "Search by name or username",
      "due": "New deadline",
      "usual": "For the others it is {{time}}.",
      "note": "Note for the staff",
      "change": "Change",
      "takeBack": "Take back",
      "warning": "What {{name}} sent after the usual deadline will count as late, or not at all.",
      "none": "No extensions",
      "noneHint": "Every student has the same deadline."
    }
  },
  "errors": {
    "assignment_has_work": "Students have submitted to this assignment, so it cannot be deleted. Make it a draft instead.",
    "assignment_problem_has_work": "A problem that students have submitted to cannot be taken out.",
    "too_many_assignments": "This course has as many assignments as it may.",
    "extension_of_exam": "An exam has no extensions. Give extra time on its Exam tab."
  },
  "fields": {
    "due_before_opening": "The deadline must come after the opening.",
    "exam_never_late": "An exam takes no late work.",
    "fixed_by_work": "This is fixed once a student has begun.",
    "assignment_needs_problem": "Add a problem before you publish it.",
    "extension_not_later": "Choose a time after the assignment's own deadline."
  }
}
