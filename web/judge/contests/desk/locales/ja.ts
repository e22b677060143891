import type { Translation } from '../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  "desk": {
    "general": "全般",
    "problem": "問題 {{label}}",
    "subject": "対象",
    "filter": "問題で絞り込む",
    "allSubjects": "すべて",
    "new": "新着",
    "askedBy": "{{name}} からの質問",
    "toldTo": "{{name}} 宛て",
    "kinds": {
      "answerToAll": "全体への回答",
      "answerToOne": "個別の回答",
      "announcementToAll": "お知らせ",
      "announcementToOne": "個別の連絡"
    },
    "messages": "審判から",
    "messagesHint": "お知らせと回答を新しい順に表示します。",
    "none": "審判からの連絡はまだありません",
    "noneHint": "新しい連絡は自動的に表示されます。",
    "unanswered": "未回答（{{number}}）",
    "unansweredHint": "質問は審判に届いています。回答があればお知らせします。",
    "unansweredForJury": "待ち時間の長い順に表示します。",
    "ask": {
      "title": "審判に質問する",
      "hint": "質問は全体に公開されることがありますが、質問者の名前は出ません。",
      "text": "質問",
      "send": "質問を送る",
      "sent": "質問を送りました。"
    },
    "announce": {
      "title": "お知らせを出す",
      "hint": "コンテストのすべてのページに、既読になるまで表示されます。",
      "to": "宛先",
      "everyone": "全員",
      "text": "本文",
      "send": "送信",
      "sent": "送信しました。",
      "confirmTitle": "全員に送りますか？",
      "confirm": "お知らせは変更も取り消しもできません。対象が「全般」のものは観戦者にも表示されます。",
      "confirmAction": "全員に送る"
    },
    "answer": {
      "open": "回答する",
      "title": "質問に回答する",
      "again": "追加で回答する",
      "text": "回答",
      "ready": "定型の回答",
      "yes": "はい。",
      "no": "いいえ。",
      "noComment": "お答えできません。",
      "readStatement": "問題文を読んでください。",
      "toAll": "全員に回答する",
      "toAllHint": "質問と回答が全員に表示されます。質問者の名前は出ません。",
      "wording": "全員に表示する質問文",
      "wordingHint": "チーム名や解法がわかる部分は削除してください。",
      "sendToAll": "全員に送る",
      "sendToOne": "個別に送る",
      "sent": "回答を送りました。"
    },
    "alert": {
      "unread_other": "審判から {{count}} 件の新しい連絡があります",
      "unanswered_other": "未回答の質問が {{count}} 件あります",
      "asked": "質問：{{question}}",
      "open": "読む",
      "answer": "質問を見る",
      "dismiss": "既読にする"
    },
    "balloons": {
      "title": "風船",
      "hint": "二重に配らないよう、運ぶ前に「担当する」を押してください。",
      "frozen": "順位表は凍結中です。凍結後の提出の風船は、凍結が解除されるまで表示されません。",
      "show": "表示",
      "views": {
        "open": "未配達",
        "delivered": "配達済み",
        "revoked": "取り消し"
      },
      "allRooms": "すべての部屋",
      "none": {
        "open": "配る風船はありません",
        "delivered": "配達済みの風船はまだありません",
        "revoked": "回収する風船はありません"
      },
      "noneHint": {
        "open": "問題が解かれると、すぐにここに表示されます。",
        "delivered": "配達済みにした風船がここに表示されます。",
        "revoked": "配った風船の正解がリジャッジや失格で取り消されると、ここに表示されます。"
      },
      "claim": "担当する",
      "deliver": "配達した",
      "putBack": "担当をやめる",
      "undo": "未配達に戻す",
      "clear": "回収した",
      "claimedBy": "{{name}} が配達中",
      "deliveredBy": "{{name}} が配達",
      "notDue": "正解が取り消されました",
      "firstInContest": "コンテスト最初の正解",
      "firstForProblem": "問題 {{label}} の最初の正解",
      "total": "合計 {{number}} 個"
    }
  },
  "errors": {
    "clarification_not_found": "この質問は存在しません。",
    "clarification_answered": "ほかの審判がすでに回答しました。追加で回答するには、もう一度送信してください。",
    "too_many_open_questions": "これまでの質問に回答があるまでお待ちください。",
    "balloon_not_found": "この風船は配る必要がなくなりました。",
    "balloon_taken": "この風船はほかの人が担当しています。"
  },
  "fields": {
    "subject_before_start": "開始前は問題を指定できません。"
  }
}
