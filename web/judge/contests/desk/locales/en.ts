export const en = {
  "desk": {
    "general": "General",
    "problem": "Problem {{label}}",
    "subject": "Subject",
    "filter": "Show one problem",
    "allSubjects": "All subjects",
    "new": "New",
    "askedBy": "Asked by {{name}}",
    "toldTo": "To {{name}}",
    "kinds": {
      "answerToAll": "Answer to all",
      "answerToOne": "Private answer",
      "announcementToAll": "Announcement",
      "announcementToOne": "Private message"
    },
    "messages": "From the jury",
    "messagesHint": "Announcements and answers, newest first.",
    "none": "Nothing from the jury yet",
    "noneHint": "New messages appear here by themselves.",
    "unanswered": "Unanswered ({{number}})",
    "unansweredHint": "The jury has your question. You will be told when it answers.",
    "unansweredForJury": "The one that has waited longest comes first.",
    "ask": {
      "title": "Ask the jury",
      "hint": "The jury may share a question with everyone, but not who asked it.",
      "text": "Question",
      "send": "Send the question",
      "sent": "Your question was sent."
    },
    "announce": {
      "title": "Announce",
      "hint": "It shows at once on every page of the contest, until it is read.",
      "to": "To",
      "everyone": "Everyone",
      "text": "Message",
      "send": "Send",
      "sent": "The message was sent.",
      "confirmTitle": "Send this to everyone?",
      "confirm": "An announcement cannot be changed or taken back. One without a problem is also read by spectators.",
      "confirmAction": "Send to everyone"
    },
    "answer": {
      "open": "Answer",
      "title": "Answer the question",
      "again": "Answer again",
      "text": "Answer",
      "ready": "Ready answers",
      "yes": "Yes.",
      "no": "No.",
      "noComment": "No comment.",
      "readStatement": "Read the problem statement.",
      "toAll": "Answer to everyone",
      "toAllHint": "Everyone reads the question and the answer, but not who asked.",
      "wording": "The question as everyone will read it",
      "wordingHint": "Take out whatever names the team or gives its idea away.",
      "sendToAll": "Send to everyone",
      "sendToOne": "Send privately",
      "sent": "The answer was sent."
    },
    "alert": {
      "unread_one": "New message from the jury",
      "unread_other": "{{count}} new messages from the jury",
      "unanswered_one": "A question is waiting for an answer",
      "unanswered_other": "{{count}} questions are waiting for an answer",
      "asked": "Q: {{question}}",
      "open": "Read",
      "answer": "Go to the questions",
      "dismiss": "Mark as read"
    },
    "balloons": {
      "title": "Balloons",
      "hint": "Take one before you set off, so that nobody else carries it too.",
      "frozen": "The scoreboard is frozen. Runs sent since then earn no balloon until the thaw.",
      "show": "Show",
      "views": {
        "open": "To deliver",
        "delivered": "Delivered",
        "revoked": "Revoked"
      },
      "allRooms": "All rooms",
      "none": {
        "open": "No balloon is waiting",
        "delivered": "None has been delivered yet",
        "revoked": "None has to come back"
      },
      "noneHint": {
        "open": "One appears here as soon as a problem is solved.",
        "delivered": "Mark a balloon as delivered, and it moves here.",
        "revoked": "A balloon that has gone out shows here if a rejudge or a disqualification takes its solve away."
      },
      "claim": "Take",
      "deliver": "Delivered",
      "putBack": "Put back",
      "undo": "Undo",
      "clear": "Taken back",
      "claimedBy": "On its way with {{name}}",
      "deliveredBy": "Delivered by {{name}}",
      "notDue": "No longer due",
      "firstInContest": "First solve of the contest",
      "firstForProblem": "First to solve {{label}}",
      "total": "Total {{number}}"
    }
  },
  "errors": {
    "clarification_not_found": "This question no longer exists.",
    "clarification_answered": "Another judge has just answered this. Send yours again to add it to theirs.",
    "too_many_open_questions": "Wait until the jury has answered your earlier questions.",
    "balloon_not_found": "This balloon is no longer due.",
    "balloon_taken": "Another runner has this balloon."
  },
  "fields": {
    "subject_before_start": "No message may name a problem before the start."
  }
}
