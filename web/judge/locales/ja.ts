import type { Translation } from '../../kit/i18n.ts'
import type { en } from './en.ts'

export const ja: Translation<typeof en> = {
  name: 'ジャッジ',
  tagline: 'ブラウザでプログラミングの問題を解き、その場で判定を確認できます。',
  nav: { problems: '問題', contests: 'コンテスト', submissions: '提出一覧', ranking: 'ランキング' },
  errors: {
    problem_not_found: 'この問題は存在しないか、非公開です。',
    submission_not_found: 'この提出は存在しないか、閲覧できません。',
    run_not_found: 'この実行は存在しないか、すでに削除されています。',
    rejudge_not_found: 'この再ジャッジは存在しないか、閲覧できません。',
    contest_not_found: 'このコンテストは存在しないか、閲覧できません。',
    contest_finalized: 'このコンテストは結果が確定しているため、変更できません。',
    problem_quota_exceeded: '1 つのアカウントで保存できる問題の容量を超えています。',
    problem_changed: 'ほかの人がこの問題を変更したため、保存しませんでした。内容を確認して、もう一度お試しください。',
    problem_has_no_tests: 'この問題にはテストがありません。公開・ジャッジ・エクスポートにはテストが必要です。',
    problem_has_no_solutions: 'この問題には検証する解答例がありません。',
    problem_has_submissions: 'この問題には提出があるため削除できません。代わりに非公開にしてください。',
    problem_in_contest:
      'この問題はコンテストで使われているため削除できません。コンテストから外すか、非公開にしてください。',
    slug_taken: 'このスラッグはほかの問題で使われています。',
    package_invalid: '問題パッケージが正しくありません: {{detail}}',
    package_unsupported: '問題パッケージが未対応の機能を使っています: {{detail}}',
  },
  fields: {
    nothing_to_rejudge: '該当する提出がありません。',
    time_zone_unknown: 'このタイムゾーンは使えません。',
    invalid_slug: 'two-sum のように、半角の英小文字・数字・ハイフンで入力してください。',
    name_taken: 'この名前はすでに使われています: {{detail}}',
    no_such_name: '見つかりません: {{detail}}',
    group_empty: '配点グループにはテストが 1 つ以上必要です: {{detail}}',
    group_not_earlier: '前提にできるのは、それより前のグループだけです: {{detail}}',
    test_ungrouped: '非公開のテストは、すべていずれかのグループに入れてください: {{detail}}',
    last_test: '公開中の問題にはテストが必要です。先に非公開にしてください。',
    program_needed: '判定に使うプログラムを追加してください。',
    unknown_language: 'main.cpp のように、言語がわかる拡張子を付けてください。',
    testlib_missing: 'このプログラムは testlib.h を使っています。そのファイルも追加してください。',
    not_with_interactor: 'この設定はインタラクターと併用できません。',
    wrong_file_type: 'この種類のファイルはここでは使えません: {{detail}}',
    source_too_large: 'ソースコードは {{limit}} バイト以内にしてください。',
    language_unavailable: 'この言語はこのサーバーでは使えません。ページを再読み込みすると、使える言語が表示されます。',
  },
}
