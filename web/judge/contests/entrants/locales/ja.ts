import type { Translation } from '../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  "entrants": {
    "title": "参加者",
    "count_other": "参加者 {{count}} 組",
    "search": "名前・所属・ユーザー名・座席",
    "none": "参加者はまだいません",
    "noneHint": "追加や招待をするか、CLICS ファイルを取り込むか、名簿からコンテスト用アカウントを作成してください。",
    "noMatch": "該当する参加者はいません",
    "noMatchHint": "ユーザー名・部屋・座席は省略せずに入力してください。",
    "add": "参加者を追加",
    "edit": "参加者を編集",
    "actionsFor": "{{name}} の操作",
    "name": "名前",
    "organisation": "所属",
    "group": "グループ",
    "allGroups": "すべてのグループ",
    "members": "メンバー",
    "membersHint": "ユーザー名をカンマで区切ります。新しいメンバーには通知が届きます。",
    "noMembers": "メンバーなし",
    "room": "部屋",
    "seat": "座席",
    "seatNamed": "座席 {{seat}}",
    "icpcId": "ICPC ID",
    "standing": "区分",
    "standings": {
      "all": "全員",
      "official": "正式参加",
      "unofficial": "オープン参加",
      "hidden": "非表示",
      "disqualified": "失格"
    },
    "officialHint": "オープン参加の場合、順位表には載りますが、順位やメダルは付きません。",
    "hiddenHint": "提出はできますが、順位表には載らず、風船も配られません。",
    "disqualifiedFor": "理由：{{reason}}",
    "replace": "作り直す",
    "deleteTitle": "{{name}} を削除しますか？",
    "disqualify": {
      "title": "{{name}} を失格にしますか？",
      "message": "順位表から外れ、提出できなくなります。理由はメンバーに表示されます。提出は残るので、あとで取り消せます。",
      "action": "失格にする"
    },
    "reinstate": {
      "title": "{{name}} の失格を取り消しますか？",
      "message": "提出が再び順位に反映されます。",
      "action": "失格を取り消す"
    },
    "remove": {
      "title": "{{name}} を削除しますか？",
      "message": "質問も削除されます。メンバーのアカウントは残ります。提出のある参加者は削除できません。",
      "action": "削除"
    },
    "entry": {
      "title": "参加する",
      "optional": "最初の提出で自動的に参加登録されます。先に登録すると、表示名を選べます。",
      "needed": "問題を読んで提出するには参加登録が必要です。",
      "logIn": "ログインして参加",
      "way": "参加方法",
      "ways": {
        "new": "チームを作る",
        "join": "チームに入る"
      },
      "teamName": "チーム名",
      "ownName": "順位表での名前",
      "organisationHint": "任意。学校名や会社名など。",
      "register": "参加登録",
      "join": "チームに参加",
      "yours": "あなたの参加登録",
      "entered": "このコンテストに参加登録しています。",
      "disqualified": "失格になったため、提出できません。",
      "code": "チームコード",
      "codeFromTeammate": "チームメイトの概要ページに表示されています。",
      "codeHint": "チームメイトにだけ伝えてください。1 チームは {{size}} 人までです。",
      "codeHintInvited": "チームメイトにだけ伝えてください。チームメイトにも招待が必要です。1 チームは {{size}} 人までです。",
      "renew": "コードを作り直す",
      "renewWarning": "古いコードは使えなくなります。今のメンバーはそのままです。",
      "switch": "別のチームに入る",
      "switchHint": "今の参加登録をやめて、そのチームに移ります。",
      "withdraw": "参加を取り消す",
      "withdrawWarning": "参加登録と質問が削除されます。終了までは登録し直せます。",
      "leave": "チームを抜ける",
      "leaveWarning": "チームは残り、コードは新しくなります。",
      "invitationWarning": "もう一度招待されるまで、このコンテストは見られなくなります。"
    },
    "join": {
      "invited": "このコンテストに招待されています。",
      "invalid": "この招待は使えません",
      "invalidHint": "リンクが途中で切れているか、作り直されたか、コンテストがまだ公開されていません。主催者に確認してください。"
    },
    "invite": {
      "title": "ユーザー名で招待",
      "hint": "一人ずつ参加者として登録され、通知が届きます。本人は参加を取り消すことも、チームに入ることもできます。コンテストは公開後に見られるようになります。",
      "usernames": "ユーザー名",
      "usernamesHint": "{{limit}} 人まで。改行かカンマで区切ります。",
      "action": "招待する",
      "done": "{{invited}} 人を招待しました（登録済み {{entered}} 人）。"
    },
    "link": {
      "title": "招待リンク",
      "hint": "リンクを知っていれば、アカウントのある人は誰でも参加できます。",
      "draftHint": "コンテストを公開すると使えるようになります。",
      "make": "リンクを作成",
      "turnOff": "無効にする",
      "warning": "今のリンクは使えなくなります。登録済みの参加者はそのままです。"
    },
    "groups": {
      "title": "グループ",
      "hint": "会場や部門など。グループごとの順位表ができます。",
      "add": "グループを追加",
      "deleteWarning": "このグループの順位表はなくなります。参加者は残ります。"
    },
    "organisations": {
      "title": "所属",
      "hint": "参加者に所属を入力すると、ここに表示されます。",
      "formalName": "正式名称",
      "country": "国",
      "deleteWarning": "参加者は所属なしで残ります。"
    },
    "import": {
      "title": "CLICS ファイルを取り込む",
      "hint": "チーム・グループ・所属を ID ごと取り込みます。もう一度取り込むと更新され、削除されることはありません。",
      "files": "ファイル",
      "filesHint": "teams.json、groups.json、organizations.json、または teams.tsv と groups.tsv。各 {{limit}} 件まで。",
      "choose": "ファイルを選択",
      "chooseFirst": "ファイルを 1〜3 個選んでください。",
      "check": "確認",
      "preview": "まだ取り込まれていません。",
      "teams": "チーム",
      "groups": "グループ",
      "organisations": "所属",
      "added": "追加",
      "changed": "変更",
      "unchanged": "変更なし",
      "action": "取り込む",
      "done": "取り込みました。"
    }
  },
  "errors": {
    "entrant_not_found": "この参加者は存在しません。",
    "contest_group_not_found": "このグループは存在しません。",
    "organisation_not_found": "この所属は存在しません。",
    "entry_code_invalid": "コードが違うか、作り直されています。",
    "entry_required": "先に参加登録をしてください。",
    "entry_by_staff": "運営スタッフはコンテストに参加できません。",
    "entry_closed": "このコンテストは終了しました。",
    "entry_exists": "すでに参加登録しています。",
    "entry_fixed": "この参加登録は、主催者しか変更できません。",
    "entrants_full": "参加者数が上限に達しています。",
    "team_full": "このチームは満員です。",
    "entrant_has_runs": "この参加者には提出があります。非表示か失格にしてください。",
    "contest_groups_full": "グループ数が上限に達しています。"
  },
  "fields": {
    "usernames_unknown": "次のユーザー名は見つかりません：{{detail}}",
    "usernames_staff": "次のユーザーは運営スタッフのため参加できません：{{detail}}",
    "usernames_entered": "次のユーザーはすでに別の参加者のメンバーです：{{detail}}",
    "team_too_large": "このコンテストのチームは {{limit}} 人までです。",
    "group_name_taken": "同じ名前のグループがあります。",
    "country_format": "JPN のように英字 3 文字で入力してください。",
    "clics_file_invalid": "ファイルを取り込めません。{{detail}}"
  }
}
