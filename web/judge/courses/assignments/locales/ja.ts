import type { Translation } from '../../../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  "assignments": {
    "new": "課題を作成",
    "exam": "試験",
    "draft": "下書き",
    "extended": "延長あり",
    "held": "結果は未公開",
    "archived": "このコースはアーカイブ済みのため、課題を変更できません。",
    "phases": {
      "upcoming": "開始前",
      "open": "受付中",
      "late": "締切後",
      "closed": "受付終了"
    },
    "clock": {
      "upcoming": "開始まで",
      "open": "締切まで",
      "late": "受付終了まで",
      "days_other": "{{count}}日 {{clock}}"
    },
    "tabs": {
      "label": "課題",
      "overview": "概要",
      "submissions": "提出",
      "marks": "成績",
      "extensions": "締切の延長",
      "exam": "試験",
      "similarity": "類似度",
      "settings": "設定"
    },
    "list": {
      "title": "課題",
      "hint": "締切の近いものから並んでいます。",
      "hintStaff": "課題は公開すると学生に表示され、問題は開始時刻から表示されます。",
      "none": "課題はまだありません",
      "noneHint": "教員が課題を公開すると、ここに表示されます。",
      "noneHintTeacher": "問題と締切を選んで、最初の課題を作成しましょう。",
      "submitters": "{{total}}人中{{number}}人が提出",
      "untouched": "未提出",
      "tried": "{{total}}問中{{number}}問を提出",
      "solved": "{{total}}問中{{number}}問正解"
    },
    "facts": {
      "title": "条件",
      "opens": "開始",
      "due": "締切",
      "ends": "終了",
      "usualDue": "通常の締切",
      "closes": "遅延提出の期限",
      "late": "遅延提出",
      "notTaken": "不可",
      "penalty": "遅延の減点",
      "credit": "部分点",
      "partial": "問題の配点に従う",
      "whole": "なし",
      "languages": "言語",
      "anyLanguage": "制限なし",
      "best": "問題ごとに、得点が最も高い提出が採用されます。"
    },
    "penalties": {
      "none": "減点なし",
      "once": "{{percent}}%減点",
      "day": "1日ごとに{{percent}}%減点"
    },
    "form": {
      "details": "内容と条件",
      "zone": "時刻はこの端末のタイムゾーンです。",
      "remarks": "時刻はこの端末のタイムゾーンです。締切や減点を変更すると、提出済みの成績にも反映されます。",
      "title": "タイトル",
      "description": "説明",
      "descriptionHint": "Markdown が使えます。開始前でも学生に表示されます。",
      "kind": "種類",
      "kinds": {
        "homework": "通常の課題",
        "exam": "試験"
      },
      "kindHints": {
        "homework": "締切まで、いつでも取り組めます。",
        "exam": "受験中は試験以外のページを開けません。クラスごとの時間、アドレス制限、結果の公開は「試験」タブで設定します。"
      },
      "takesLate": "遅延提出を受け付ける",
      "takesLateHint": "各学生の締切から、指定した期間だけ受け付けます。",
      "late_days": "日",
      "late_hours": "時間",
      "late_penalty_percent": "減点（%）",
      "penaltyPer": "減点の方法",
      "per": {
        "once": "一律",
        "day": "1日ごと"
      },
      "partial": "部分点を与える",
      "partialHint": "正解でない提出にも、通過した小課題の得点を与えます。",
      "holds": "結果を非公開にする",
      "holdsHint": "学生にはコンパイルの成否だけが表示されます。オフにすると判定と成績が公開されます。",
      "languagesHint": "選択しない場合はコースの設定に従います。",
      "saveDraft": "下書きとして保存"
    },
    "problems": {
      "hint": "開始時刻から、この順で学生に表示されます。提出のある問題は外せません。",
      "points": "配点",
      "removeWarning": "この課題は開始済みです。保存すると問題が全員から見えなくなり、この問題の手動の採点も削除されます。",
      "publicWarning": "公開問題（{{labels}}）は、コースの外でも閲覧やジャッジができるため、秘密にはなりません。",
      "recalledWarning": "次の問題は非公開に変更されたため、学生は閲覧も提出もできません: {{labels}}。成績はそのまま残ります。",
      "restore": "自分の問題を再び表示する"
    },
    "publishing": {
      "title": "公開",
      "isDraft": "この課題は下書きです。スタッフにだけ表示されます。",
      "isPublished": "学生に表示され、成績に含まれます。",
      "publish": "公開する",
      "unpublish": "下書きに戻す",
      "unpublishWarning": "学生に表示されなくなり、成績にも含まれません。受験中の学生は試験から退出します。提出は保持されます。",
      "delete": "課題を削除",
      "deleteWarning": "設定、締切の延長、手動の採点は完全に削除されます。問題そのものは削除されません。"
    },
    "extensions": {
      "hint": "学生ごとに締切を延長します。提出済みの解答にも適用され、遅延提出の期限も延びます。",
      "give": "締切を延長",
      "changeOf": "{{name}} の締切の延長",
      "search": "氏名またはユーザー名で検索",
      "due": "新しい締切",
      "usual": "通常の締切は {{time}} です。",
      "note": "スタッフ用のメモ",
      "change": "変更",
      "takeBack": "取り消す",
      "warning": "{{name}} が通常の締切後に提出した解答は、遅延扱いまたは無効になります。",
      "none": "延長はありません",
      "noneHint": "全員の締切が同じです。"
    }
  },
  "errors": {
    "assignment_has_work": "提出があるため、この課題は削除できません。代わりに下書きに戻してください。",
    "assignment_problem_has_work": "提出のある問題は外せません。",
    "too_many_assignments": "このコースの課題数は上限に達しています。",
    "extension_of_exam": "試験の締切は延長できません。「試験」タブで時間を延長してください。"
  },
  "fields": {
    "due_before_opening": "締切は開始より後にしてください。",
    "exam_never_late": "試験では遅延提出を受け付けられません。",
    "fixed_by_work": "学生が取り組み始めた後は変更できません。",
    "assignment_needs_problem": "公開するには問題を追加してください。",
    "extension_not_later": "通常の締切より後の日時を指定してください。"
  }
}
