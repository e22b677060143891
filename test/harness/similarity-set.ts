/*
 * A generated class's answers to one exercise: read numbers, then print five facts about them. Each honest author
 * picks their own way for each part, and their own habits. `‹a¦b›` is a choice, and `$name` a name that they choose.
 */
const CPP = {
  template: `#include <bits/stdc++.h>
using namespace std;
vector<int> readNumbers() {
int count; if (scanf("%d", &count) != 1) exit(1);
vector<int> numbers(count);
for (int &number : numbers) { if (scanf("%d", &number) != 1) { fprintf(stderr, "bad input"); exit(1); } }
return numbers;
}`,
  parts: [
    [
      'int $r = 0;\nEACH {\nif (ITEM ‹< 2¦<= 1›) continue;\n‹bool $f = true¦int $f = 1›;\nfor (int $j = 2; ‹$j * $j <= ITEM¦$j < ITEM¦$j <= sqrt(ITEM)¦$j <= ITEM / 2›; $j++) {\nif (‹ITEM % $j == 0¦!(ITEM % $j)›) { $f = ‹false¦0›; ‹break;¦› }\n}\n‹if ($f) $r++;¦$r += $f;¦if ($f == 1) { $r = $r + 1; }›\n}\nreturn $r;',
      '‹vector<bool> $s(1001, false);¦bool $s[1001] = {};¦vector<int> $s(1001);›\n‹$s[0] = $s[1] = true;¦$s[0] = 1; $s[1] = 1;›\nfor (int $j = 2; ‹$j <= 1000¦$j * $j < 1001›; $j++) {\n‹if ($s[$j]) continue;¦›\nfor (int $k = ‹$j * $j¦2 * $j¦$j + $j›; $k ‹<=¦<› 1000; $k += $j) $s[$k] = ‹true¦1›;\n}\nint $r = 0;\nEACH ‹if (!$s[ITEM]) $r++;¦$r += !$s[ITEM];›\nreturn $r;',
      'int $r = 0;\nEACH {\nint $f = 0‹, $j = 1¦; int $j = 1›;\nwhile (‹$j <= ITEM¦ITEM >= $j›) {\n‹if (ITEM % $j == 0) $f++;¦$f += ITEM % $j == 0;›\n$j++;\n}\n‹if ($f == 2) $r++;¦$r += $f == 2 ? 1 : 0;›\n}\nreturn $r;',
    ],
    [
      '‹int $r = 1, $k = 1;¦int $r = 1; int $k = 1;›\nfor (int $i = 1; $i < SIZE; $i++) {\n‹if ($a[$i] > $a[$i - 1]) $k++; else $k = 1;¦$k = $a[$i - 1] < $a[$i] ? $k + 1 : 1;¦if ($a[$i] <= $a[$i - 1]) $k = 0; $k++;›\nMAX\n}\nreturn $r;',
      'int $r = 0;\nfor (int $i = 0; $i < SIZE; $i++) {\n‹int $j = $i + 1; while ($j < SIZE && $a[$j] > $a[$j - 1]) $j++; int $k = $j - $i;¦int $k = 1; while ($i + $k < SIZE && $a[$i + $k - 1] < $a[$i + $k]) $k++;›\nMAX\n}\nreturn $r;',
      'vector<int> $s(SIZE, 1);\n‹for (int $i = 0; $i + 1 < SIZE; $i++) if ($a[$i] < $a[$i + 1]) $s[$i + 1] = $s[$i] + 1;¦for (int $i = 1; $i < SIZE; $i++) if ($a[$i] > $a[$i - 1]) $s[$i] += $s[$i - 1];›\n‹return *max_element($s.begin(), $s.end());¦int $r = 0; for (int $k : $s) MAX return $r;›',
    ],
    [
      '‹map¦unordered_map›<int, int> $s;\nEACH $s[ITEM]++;\nint $r = ‹0¦-1›, $f = 0;\n‹for (auto &$j : $s) if ($j.second > $f) { $f = $j.second; $r = $j.first; }¦for (auto [$j, $k] : $s) if ($f < $k) { $r = $j; $f = $k; }›\nreturn $r;',
      'int $r = ‹0¦$a[0]›; int $f = 0;\nEACH {\n‹int $k = count($a.begin(), $a.end(), ITEM);¦int $k = 0; for (int $j = 0; $j < SIZE; $j++) if ($a[$j] == ITEM) $k++;›\nif (‹$k > $f¦$f < $k¦$k > $f || ($k == $f && ITEM < $r)›) { ‹$f = $k; $r = ITEM;¦$r = ITEM; $f = $k;› }\n}\nreturn $r;',
      '‹int $s[1001] = {0};¦vector<int> $s(1001, 0);›\nEACH ‹$s[ITEM]++¦$s[ITEM] = $s[ITEM] + 1›;\nint $r = 0;\nfor (int $j = ‹0¦1›; $j ‹<=¦<› 1000; $j++) if (‹$s[$j] > $s[$r]¦$s[$r] < $s[$j]›) $r = $j;\nreturn $r;',
    ],
    [
      'int $r = ‹0¦$a[0]›;\nEACH $r = ‹__gcd($r, ITEM)¦gcd(ITEM, $r)›;\nreturn $r;',
      'int $r = ‹0¦$a[0]›;\nEACH {\nint $k = ITEM;\nwhile (‹$k¦$k != 0¦$k > 0›) { ‹int $j = $r % $k; $r = $k; $k = $j;¦$r %= $k; swap($r, $k);¦int $j = $k; $k = $r % $k; $r = $j;› }\n}\nreturn $r;',
      'for (int $j = ‹$a[0]¦1000›; $j ‹> 1¦>= 2›; $j--) {\nbool $f = true;\nEACH ‹if (ITEM % $j != 0) $f = false;¦$f = $f && ITEM % $j == 0;›\nif ($f) return $j;\n}\nreturn 1;',
    ],
    [
      'int $r = 0;\nEACH {\n‹int $k = 0, $j = ITEM;¦int $j = ITEM; int $k = 0;›\nwhile (‹$j¦$j > 0¦$j != 0›) { ‹$k += $j % 10¦$k = $k + $j % 10›; ‹$j /= 10¦$j = $j / 10›; }\nMAX\n}\nreturn $r;',
      "int $r = ‹0¦-1›;\nEACH {\nint $k = 0;\n‹for (char $j : to_string(ITEM)) $k += $j - '0';¦string $s = to_string(ITEM); for (int $j = 0; $j < $s.length(); $j++) $k += $s[$j] - 48;¦for (int $j = ITEM; $j; $j /= 10) $k += $j % 10;›\nMAX\n}\nreturn $r;",
    ],
  ],
  loops: [
    ['for (int $i : $a)', '$i'],
    ['for (auto &$i : $a)', '$i'],
    ['for (int $i = 0; $i < SIZE; $i++)', '$a[$i]'],
  ],
  size: '‹$a.size()¦(int)$a.size()›',
  max: '‹$r = max($r, $k);¦if ($k > $r) $r = $k;¦if ($r < $k) $r = $k;¦$r = $k > $r ? $k : $r;›',
  define: 'int NAME(‹vector<int> $a¦const vector<int> &$a›) {\nBODY\n}',
  print: '‹cout << NAME($a) << endl;¦printf("%d\\n", NAME($a));¦cout << NAME($a) << "\\n";›',
  main: 'int main() {\n‹auto¦vector<int>› $a = readNumbers();\nBODY\n‹return 0;¦›\n}',
  comment: '//',
  unused: 'int spare(int p, int q) {\nint z = p * q;\nwhile (z > p + q) z = z / 2 - q;\nreturn z ^ p;\n}',
  idle: 'int idle = 0;',
  relayout: (text) =>
    text
      .replace(/ \{\n/g, '\n{\n\t')
      .replace(/; (?=\w+ =)/g, ';\n')
      .replace(/ ([=<>%]) /g, '$1'),
  restate: (text) => text.replace(/(\$\w)\+\+/g, '++$1').replace(/\bint (?=\$)/g, 'long long '),
}

const PYTHON = {
  template: `import sys
def read_numbers():
 words = sys.stdin.read().split()
 if len(words) != int(words[0]) + 1:
  raise ValueError("bad input: " + str(len(words)))
 return [int(word) for word in words[1:]]`,
  parts: [
    [
      '$r = 0\nEACH\n $f = ITEM ‹> 1¦>= 2›\n for $j in range(2, ‹ITEM¦int(ITEM ** 0.5) + 1¦ITEM // 2 + 1›):\n  if ‹ITEM % $j == 0¦not ITEM % $j›:\n   $f = False‹\n   break¦›\n ‹if $f: $r += 1¦$r += $f¦if $f == True: $r = $r + 1›\nreturn $r',
      '$s = ‹[True] * 1001¦[1 for _ in range(1001)]›\n‹$s[0] = $s[1] = False¦$s[:2] = [0, 0]›\nfor $j in range(2, ‹1001¦len($s)›):\n for $k in range(‹$j * $j¦2 * $j¦$j + $j›, 1001, $j):\n  $s[$k] = ‹False¦0›\nreturn ‹sum($s[$i] for $i in $a)¦len([$i for $i in $a if $s[$i]])›',
      '$r = 0\nEACH\n $s = [$j for $j in range(1, ITEM + 1) if ‹ITEM % $j == 0¦not ITEM % $j›]\n ‹if len($s) == 2: $r += 1¦$r += len($s) == 2›\nreturn $r',
    ],
    [
      '‹$r = $k = 1¦$r, $k = 1, 1¦$r = 1\n$k = 1›\nfor $i in range(1, SIZE):\n ‹$k = $k + 1 if $a[$i] > $a[$i - 1] else 1¦if $a[$i - 1] < $a[$i]: $k += 1\n else: $k = 1›\n MAX\nreturn $r',
      '$r = 0\nfor $i in range(‹0, ¦›SIZE):\n $k = 1\n while $i + $k < SIZE and ‹$a[$i + $k - 1] < $a[$i + $k]¦$a[$i + $k] > $a[$i + $k - 1]›:\n  ‹$k += 1¦$k = $k + 1›\n MAX\nreturn $r',
      '$s = [1]\nfor $i, $j in zip($a‹[:-1]¦›, $a[1:]):\n ‹$s.append($s[-1] + 1 if $i < $j else 1)¦if $j > $i: $s[-1] += 1\n else: $s.append(1)›\nreturn max($s)',
    ],
    [
      '$s = ‹{}¦dict()›\nEACH\n ‹$s[ITEM] = $s.get(ITEM, 0) + 1¦if ITEM not in $s: $s[ITEM] = 0\n $s[ITEM] += 1¦if ITEM in $s: $s[ITEM] += 1\n else: $s[ITEM] = 1›\nreturn ‹max($s, key=$s.get)¦sorted($s.items(), key=lambda $j: -$j[1])[0][0]¦max($s, key=lambda $j: $s[$j])›',
      '‹$r = $f = 0¦$r, $f = None, 0›\nEACH\n $k = ‹$a.count(ITEM)¦sum(1 for $j in $a if $j == ITEM)›\n if ‹$k > $f¦$f < $k›:\n  ‹$r, $f = ITEM, $k¦$f = $k\n  $r = ITEM›\nreturn $r',
      'return ‹max(set($a), key=$a.count)¦Counter($a).most_common(1)[0][0]›',
    ],
    [
      '$r = ‹0¦$a[0]›\nEACH\n $r = ‹math.gcd($r, ITEM)¦gcd(ITEM, $r)›\nreturn $r',
      '$r = ‹0¦$a[0]›\nEACH\n $k = ITEM\n while ‹$k¦$k != 0¦$k > 0›:\n  ‹$r, $k = $k, $r % $k¦$j = $r % $k\n  $r = $k\n  $k = $j›\nreturn $r',
      'for $j in ‹range(min($a), 0, -1)¦reversed(range(1, $a[0] + 1))›:\n if ‹all($i % $j == 0 for $i in $a)¦not any($i % $j for $i in $a)›:\n  return $j',
    ],
    [
      '$r = 0\nEACH\n ‹$k, $j = 0, ITEM¦$j = ITEM\n $k = 0›\n while ‹$j¦$j > 0¦$j != 0›:\n  ‹$k += $j % 10¦$k = $k + $j % 10›\n  ‹$j //= 10¦$j = $j // 10›\n MAX\nreturn $r',
      '$r = ‹0¦-1›\nEACH\n $k = ‹sum(map(int, str(ITEM)))¦sum(int($j) for $j in str(ITEM))¦sum([int($j) for $j in list(str(ITEM))])›\n MAX\nreturn $r',
    ],
  ],
  loops: [
    ['for $i in $a:', '$i'],
    ['for $i in $a:', '$i'],
    ['for $i in range(SIZE):', '$a[$i]'],
  ],
  size: 'len($a)',
  max: '‹$r = max($r, $k)¦if $k > $r: $r = $k¦if $r < $k: $r = $k¦$r = max($k, $r)›',
  define: 'def NAME(‹$a¦$a¦$a: list›):\n BODY',
  print: '‹print(NAME($a))¦print(str(NAME($a)))¦print("%d" % NAME($a))›',
  main: '‹if __name__ == "__main__":\n $a = read_numbers()\n BODY¦def main():\n $a = read_numbers()\n BODY\nmain()›',
  imports: 'import math\nfrom math import gcd\nfrom collections import Counter',
  comment: '#',
  unused: 'def spare(p, q):\n z = p * q\n while z > p + q:\n  z = z // 2 - q\n return z ^ p',
  idle: 'idle = 0',
  relayout: (text) => text.replace(/^ +/gm, (indent) => '\t'.repeat(indent.length)).replace(/ ([=<>%]) /g, '$1'),
  restate: (text) => text.replaceAll('"', "'").replaceAll('1001', '1005'),
}

const LANGUAGES = { cpp: CPP, python: PYTHON }
const NAMES = {
  a: ['a', 'v', 'nums', 'arr', 'data'],
  r: ['ans', 'res', 'best', 'result'],
  i: ['i', 'x', 'idx'],
  j: ['j', 'd', 'y', 't'],
  k: ['k', 'cur', 'tmp', 'c'],
  f: ['ok', 'flag', 'f', 'cnt'],
  s: ['s', 'table', 'memo', 'b'],
}

export const TEMPLATES = Object.entries(LANGUAGES).map(([language, { template }]) => ({ language, source: template }))

/** Each level also has the disguises of those before it. */
export const DISGUISES = ['comments and layout', 'renamed', 'reordered', 'restated', 'padded', 'one part rewritten']

function createChance(seed) {
  let state = seed
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return state / 2 ** 32
  }
  const pick = (list) => list[Math.floor(next() * list.length)]
  return {
    pick,
    // The first way is the one that was taught, so most take it.
    prefer: (list) => list[Math.floor(next() ** 1.5 * list.length)],
    choose: (text) => text.replace(/‹([^›]*)›/g, (_, choices) => pick(choices.split('¦'))),
    shuffle: (list) =>
      list
        .map((item) => [next(), item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item),
  }
}

function newAuthor(chance, language) {
  const { parts, loops, size, max, define, print, main } = LANGUAGES[language]
  const [each, item] = chance.pick(loops)
  const habits = { EACH: each, ITEM: item, SIZE: chance.choose(size), MAX: chance.choose(max) }
  const withHabits = (text) =>
    Object.entries(habits).reduce((done, [word, habit]) => done.split(word).join(habit), text)
  return {
    ...{ language, define: chance.choose(define), print: chance.choose(print), main: chance.choose(main) },
    bodies: parts.map((ways) => withHabits(chance.choose(chance.prefer(ways)))),
    names: Object.fromEntries(Object.entries(NAMES).map(([role, names]) => [role, chance.pick(names)])),
    prefix: chance.pick(['part', 'task', 'solve', 'q']),
  }
}

function write(chance, work, level = -1) {
  const { template, imports = '', comment, unused, idle, relayout, restate } = LANGUAGES[work.language]
  const other = newAuthor(chance, work.language)
  const nameOf = (part) => `${level >= 1 ? 'step_' : work.prefix}${part + 1}`
  const fill = (frame, body) => frame.replace('BODY', () => body.replaceAll('\n', '\n '))
  const rewritten = level >= 5 ? chance.pick([0, 1, 2, 3, 4]) : -1
  let functions = work.bodies.map((own, part) => {
    const body = part === rewritten ? other.bodies[part] : own
    return fill(work.define.replace('NAME', nameOf(part)), level >= 4 && part % 2 ? `${idle}\n${body}` : body)
  })
  if (level >= 4) functions.push(unused.replace(/\b[pqz]\b/g, () => chance.pick(['p', 'q'])))
  if (level >= 2) functions = chance.shuffle(functions)
  if (level >= 0) functions = functions.map((text) => `${comment} I wrote this myself: it's "simple"\n${text}`)
  const prints = work.bodies.map((_, part) => work.print.replace('NAME', nameOf(part))).join('\n')
  let text = [...functions, fill(work.main, prints)].join('\n\n')
  if (level >= 3) text = restate(text)
  text = text.replace(/\$(\w)/g, (_, role) => (level >= 1 ? `my_${other.names[role]}` : work.names[role]))
  return `${imports}\n${template}\n\n${level >= 0 ? relayout(text) : text}\n`.trimStart()
}

/** 276 honest answers, two thirds in C++, then 24 copies, each with the place of its original and its disguise. */
export function generateClass(seed) {
  const chance = createChance(seed)
  const works = Array.from({ length: 276 }, (_, place) => newAuthor(chance, place % 3 === 2 ? 'python' : 'cpp'))
  const honest = works.map((work) => ({ language: work.language, source: write(chance, work) }))
  const copies = chance
    .shuffle([...works.keys()])
    .slice(0, 24)
    .map((original, at) => {
      const [work, level] = [works[original], at % DISGUISES.length]
      return { language: work.language, source: write(chance, work, level), original, disguise: DISGUISES[level] }
    })
  return [...honest, ...copies]
}
