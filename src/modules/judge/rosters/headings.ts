import { ROSTER_FIELDS, type RosterField } from '../../../contracts/judge/contests/accounts.ts'
import { foldName, unreadable } from '../../../platform/tabular/table.ts'

/** Folded. Where a file has two headings of one field, the earlier one here wins. */
const HEADINGS: Record<RosterField, string> = {
  username: `username user login loginid loginname account userid ユーザー名 ユーザ名 ログインid ログイン名 アカウント
    アカウント名 ユーザーid ユーザid studentid studentnumber studentno candidatenumber 学籍番号 学生番号 学生証番号 受験番号
    社員番号 id`,
  name: 'displayname fullname name studentname participant contestant member 表示名 氏名 名前 学生氏名 お名前 参加者名 参加者',
  family_name: 'familyname lastname surname 姓 名字 苗字',
  given_name: 'givenname firstname forename 名',
  team: 'teamname team チーム名 チーム',
  organisation: `organisation organization affiliation institution university school company 所属 学校名 学校 大学名 大学
    組織`,
  group: 'group groups category site class section グループ 部門 会場 クラス 組',
  room: 'room roomnumber roomno classroom 部屋 部屋番号 教室 教室名 試験室',
  seat: 'seat seatnumber seatno desk 座席 座席番号 席 席番号',
  password: 'password initialpassword パスワード 初期パスワード',
  unofficial: 'unofficial オープン参加 非公式',
}

const KNOWN = new Map(
  ROSTER_FIELDS.flatMap((field) => HEADINGS[field].split(/\s+/).map((name, rank) => [name, { field, rank }] as const)),
)

/** A remark in brackets, as in `Name (required)`, makes it a second choice. One that says "kana" names another column. */
function recognise(heading: string): { field: RosterField; rank: number } | undefined {
  const exact = KNOWN.get(foldName(heading))
  if (exact || /kana|カナ|かな|ガナ|がな/i.test(heading.normalize('NFKC'))) return exact
  const bare = KNOWN.get(foldName(heading.normalize('NFKC').replace(/[([][^()[\]]*[)\]]\s*$/, '')))
  return bare && { ...bare, rank: bare.rank + 0.5 }
}

/** How many fields a row would name as the headings. */
export function rateHeadings(cells: string[]): number {
  return new Set(cells.flatMap((cell) => recognise(cell)?.field ?? [])).size
}

export type Columns = Partial<Record<RosterField, number>>

export function findColumns(headings: string[]): Columns {
  const best = new Map<RosterField, { at: number; rank: number }>()
  for (const [at, heading] of headings.entries()) {
    const known = recognise(heading)
    if (!known) continue
    const rival = best.get(known.field)
    if (rival?.rank === known.rank) {
      throw unreadable('roster_repeated_heading', `Column ${at + 1} repeats the heading "${heading}"`, at + 1)
    }
    if (!rival || known.rank < rival.rank) best.set(known.field, { at, rank: known.rank })
  }
  return Object.fromEntries([...best].map(([field, { at }]) => [field, at]))
}

export function namesPeople({ username, name, family_name, given_name, team }: Columns): boolean {
  return (username ?? name ?? family_name ?? given_name ?? team) !== undefined
}
