export const ja = {
  audited: {
    'similarity-check': '類似度の調査を開始',
    'similarity-templates': '類似度の調査で除外するテンプレートを変更',
  },
}
