export const en = {
  "entrants": {
    "title": "Entrants",
    "count_one": "{{count}} entrant",
    "count_other": "{{count}} entrants",
    "search": "Name, organisation, username or seat",
    "none": "Nobody has entered yet",
    "noneHint": "Add or invite people, import CLICS files, or make contest accounts from a roster.",
    "noMatch": "No entrant matches",
    "noMatchHint": "A username, a room or a seat must be typed in full.",
    "add": "Add an entrant",
    "edit": "Edit the entrant",
    "actionsFor": "Actions for {{name}}",
    "name": "Name",
    "organisation": "Organisation",
    "group": "Group",
    "allGroups": "All groups",
    "members": "Members",
    "membersHint": "Usernames, with commas between them. New members are notified.",
    "noMembers": "No members",
    "room": "Room",
    "seat": "Seat",
    "seatNamed": "Seat {{seat}}",
    "icpcId": "ICPC id",
    "standing": "Standing",
    "standings": {
      "all": "Everyone",
      "official": "Official",
      "unofficial": "Unofficial",
      "hidden": "Hidden",
      "disqualified": "Disqualified"
    },
    "officialHint": "An unofficial entrant is on the scoreboard, without a rank or a medal.",
    "hiddenHint": "May submit, but is on no scoreboard and gets no balloons.",
    "disqualifiedFor": "Reason: {{reason}}",
    "replace": "Replace",
    "deleteTitle": "Delete {{name}}?",
    "disqualify": {
      "title": "Disqualify {{name}}?",
      "message": "It leaves the scoreboard and can no longer submit. Its members read the reason. Its runs are kept, so this can be undone.",
      "action": "Disqualify"
    },
    "reinstate": {
      "title": "Reinstate {{name}}?",
      "message": "Its runs count again.",
      "action": "Reinstate"
    },
    "remove": {
      "title": "Remove {{name}}?",
      "message": "Its questions are deleted too. Its members keep their accounts. An entrant that has runs cannot be removed.",
      "action": "Remove"
    },
    "entry": {
      "title": "Take part",
      "optional": "Your first submission enters you. Register now to choose how you appear.",
      "needed": "Register to read the problems and submit.",
      "logIn": "Log in to take part",
      "way": "How to take part",
      "ways": {
        "new": "Start a team",
        "join": "Join a team"
      },
      "teamName": "Team name",
      "ownName": "Name on the scoreboard",
      "organisationHint": "Optional: your school or company.",
      "register": "Register",
      "join": "Join the team",
      "yours": "Your entry",
      "entered": "You are registered for this contest.",
      "disqualified": "You are disqualified, and cannot submit.",
      "code": "Team code",
      "codeFromTeammate": "A teammate finds it on the contest’s overview.",
      "codeHint": "Give it only to your teammates. A team has up to {{size}} members.",
      "codeHintInvited": "Give it only to your teammates, who also need an invitation. A team has up to {{size}} members.",
      "renew": "Replace the code",
      "renewWarning": "The old code stops working. Present members stay.",
      "switch": "Join another team",
      "switchHint": "You give up your present entry for that team.",
      "withdraw": "Withdraw",
      "withdrawWarning": "Your entry and your questions are deleted. You can register again until the end.",
      "leave": "Leave the team",
      "leaveWarning": "The team goes on without you, under a new code.",
      "invitationWarning": "You will no longer see this contest, unless you are invited again."
    },
    "join": {
      "invited": "You are invited to take part.",
      "invalid": "This invitation does not work",
      "invalidHint": "The link may be cut short or replaced, or the contest may not be published yet. Ask its organiser."
    },
    "invite": {
      "title": "Invite by username",
      "hint": "Each becomes an entrant and is notified, and may then withdraw or join a team. They can open the contest once it is published.",
      "usernames": "Usernames",
      "usernamesHint": "Up to {{limit}}, one to a line or with commas between them.",
      "action": "Invite",
      "done": "Invited: {{invited}}. Already entered: {{entered}}."
    },
    "link": {
      "title": "Invitation link",
      "hint": "Anyone who has it and an account can enter.",
      "draftHint": "It works once the contest is published.",
      "make": "Make a link",
      "turnOff": "Turn off",
      "warning": "The present link stops working. Those who have entered stay."
    },
    "groups": {
      "title": "Groups",
      "hint": "Sites or divisions, each with standings of its own.",
      "add": "Add a group",
      "deleteWarning": "Its standings go. Its entrants stay in the contest."
    },
    "organisations": {
      "title": "Organisations",
      "hint": "One appears here when an entrant names it.",
      "formalName": "Full name",
      "country": "Country",
      "deleteWarning": "Its entrants stay, without an organisation."
    },
    "import": {
      "title": "Import CLICS files",
      "hint": "Teams, groups and organisations keep their ids. Importing again updates them, and never deletes any.",
      "files": "Files",
      "filesHint": "teams.json, groups.json and organizations.json, or teams.tsv and groups.tsv. Up to {{limit}} entries each.",
      "choose": "Choose files",
      "chooseFirst": "Choose one to three files.",
      "check": "Check",
      "preview": "Nothing has been imported yet.",
      "teams": "Teams",
      "groups": "Groups",
      "organisations": "Organisations",
      "added": "New",
      "changed": "Changed",
      "unchanged": "Unchanged",
      "action": "Import",
      "done": "Imported."
    }
  },
  "errors": {
    "entrant_not_found": "This entrant no longer exists.",
    "contest_group_not_found": "This group no longer exists.",
    "organisation_not_found": "This organisation no longer exists.",
    "entry_code_invalid": "This code is wrong, or has been replaced.",
    "entry_required": "Register for the contest first.",
    "entry_by_staff": "A contest’s staff cannot take part in it.",
    "entry_closed": "This contest has ended.",
    "entry_exists": "You are already registered.",
    "entry_fixed": "Only an organiser can change your entry now.",
    "entrants_full": "This contest has reached its limit of entrants.",
    "team_full": "This team is full.",
    "entrant_has_runs": "This entrant has runs. Hide or disqualify it instead.",
    "contest_groups_full": "This contest has reached its limit of groups."
  },
  "fields": {
    "usernames_unknown": "Nobody has these usernames: {{detail}}",
    "usernames_staff": "These are on the staff, and cannot take part: {{detail}}",
    "usernames_entered": "These already belong to another entrant: {{detail}}",
    "team_too_large": "The contest’s settings allow a team size of {{limit}}.",
    "group_name_taken": "Another group has this name.",
    "country_format": "Use three letters, such as JPN.",
    "clics_file_invalid": "{{detail}}"
  }
}
