import type { Visibility } from '../../../contracts/feed/posts.ts'
import { FACES, mountain, type Picture, pascalsTriangle } from './pictures.ts'

/** A place in the cast of authors. */
export type Who = 0 | 1 | 2
const [CRANE, FOX, TANUKI] = [0, 1, 2] as const

export const SAMPLE_PROFILES: { who: Who; bio: string; face: string }[] = [
  { who: CRANE, bio: 'A sample account. Writes programs, and then explains them to a kettle.', face: FACES.crane },
  { who: FOX, bio: 'A sample account. Puzzles, proofs and coffee.', face: FACES.fox },
  { who: TANUKI, bio: 'サンプルのアカウントです。アルゴリズムと散歩が好き。', face: FACES.tanuki },
]

export interface Sample {
  by: Who
  minutesAgo: number
  text: string
  visibility?: Visibility
  pictures?: Picture[]
  likedBy?: Who[]
  comments?: [Who, string][]
}

/** The oldest first. Usernames are given, since a sample account has another if its own was taken. */
export const samplePosts = (mention: (who: Who) => string): Sample[] => [
  {
    by: CRANE,
    minutesAgo: 1700,
    text: 'Spent an hour on a bug that went away as soon as I explained it aloud to the kettle. The kettle is now a senior colleague.',
    likedBy: [FOX, TANUKI],
    comments: [
      [FOX, 'Does it review code too?'],
      [CRANE, `${mention(FOX)} Yes, but it gets heated.`],
    ],
  },
  {
    by: TANUKI,
    minutesAgo: 1490,
    text: '今日の学び：二分探索で迷ったら、「`ok` は必ず条件を満たす、`ng` は必ず満たさない」と先に紙に書く。\n```python\nwhile abs(ok - ng) > 1:\n    mid = (ok + ng) // 2\n    if is_ok(mid):\n        ok = mid\n    else:\n        ng = mid\n```\nそれだけで境界のバグがほとんど消えました。',
    likedBy: [CRANE, FOX],
    comments: [[CRANE, 'And it works in both directions. I am borrowing this.']],
  },
  {
    by: FOX,
    minutesAgo: 610,
    text: 'A puzzle for your coffee break ☕\n\nTwo ropes each burn for exactly one hour, but unevenly. With those and a box of matches, how do you measure 45 minutes?',
    likedBy: [TANUKI],
    comments: [
      [TANUKI, '両端に火をつけたら 30 分…というところまではわかりました。'],
      [FOX, 'Halfway there! Or two thirds.'],
    ],
  },
  {
    by: TANUKI,
    minutesAgo: 380,
    text: '同じ山を、朝・昼・夕方に描いてみました。',
    pictures: [
      mountain('朝焼けの空と、雪をかぶった山', '#fbd5c0', '#f58f6c', 360, '#7d84b2'),
      mountain('青空の下の、雪をかぶった山', '#a8d8f5', '#fff6c9', 110, '#4f79b3'),
      mountain('夕暮れの紫の空と、雪をかぶった山', '#6b5b95', '#ffb347', 330, '#39375b'),
    ],
    likedBy: [CRANE, FOX],
  },
  {
    by: CRANE,
    minutesAgo: 300,
    text: 'Three questions before I call anything finished:\n\n1. What happens with nothing?\n2. What happens with one?\n3. What happens with far too many?',
    likedBy: [FOX],
  },
  {
    by: FOX,
    minutesAgo: 210,
    text: 'Colour the odd numbers in Pascal’s triangle and a fractal falls out. $\\binom{n}{k}$ is odd exactly when `(n & k) == k`.',
    pictures: [pascalsTriangle()],
    likedBy: [CRANE, TANUKI],
    comments: [[CRANE, 'So the first $2^m$ rows hold $3^m$ odd numbers. Lovely.']],
  },
  {
    by: FOX,
    minutesAgo: 95,
    visibility: 'followers',
    text: 'The rope answer, for my followers only: light the first at both ends and the second at one. When the first is gone, 30 minutes have passed. Now light the other end of the second, and it lasts 15 more.',
    likedBy: [TANUKI],
  },
  {
    by: CRANE,
    minutesAgo: 70,
    text: `${mention(FOX)} asked why a loop over the multiples of every number is not quadratic. It is the harmonic series:\n$$\\sum_{k=1}^{n} \\frac{n}{k} \\approx n \\ln n$$\nFor a million, that is about 14 million steps.`,
    likedBy: [FOX],
  },
  {
    by: TANUKI,
    minutesAgo: 40,
    text: '半年前の自分が書いたコメント「ここは後で直す」を発見。半年後の自分に期待して、そっと閉じました。',
    likedBy: [CRANE],
  },
  {
    by: CRANE,
    minutesAgo: 5,
    text: 'Welcome! Tell us what you are working on. A post can hold images, mentions, `code`, maths such as $e^{i\\pi} + 1 = 0$ and links such as https://example.com.\n\nようこそ！いま取り組んでいることを、ぜひ投稿してみてください。',
    likedBy: [FOX, TANUKI],
  },
]

/** Each is posted only if its author has solved the problem that it is about. */
export const SAMPLE_SPOILERS: (Pick<Sample, 'by' | 'minutesAgo' | 'text'> & { about: string })[] = [
  {
    by: FOX,
    minutesAgo: 55,
    about: 'snowplough',
    text: 'Count straight runs, not moves. Search breadth first, and let one step slide as far as it likes in one direction. The answer is the number of runs, less one.',
  },
  {
    by: TANUKI,
    minutesAgo: 20,
    about: 'sum-of-two',
    text: '入力は文字列なので、そのまま足すと `1 + 2` が `12` になります。先に数に変換しましょう。\n\nThe input is text, so `1 + 2` gives `12` unless you turn it into numbers first.',
  },
]
