/**
 * For each language, one program that reads a number and does what `BEHAVIOURS` has at that index. Each is bounded, so
 * a limit that failed to act would show as a wrong verdict. They also take the liberties that real solutions take.
 */
export const PROGRAMS = {
  java: {
    needs: ['javac'],
    broken: 'class Main {\n  int x = ;\n}',
    where: 'Main.java:2',
    source: `package contest.round1;
import java.util.*;
// public class Decoy { public static void main(String[] a) {} }
class Helper { static long depth(long n) { return n == 0 ? 0 : depth(n - 1) + 1; } }
public final class 解答 {
  static volatile long sink;
  static byte[][] kept = new byte[1024][];
  public static void main(String[] args) throws Exception {
    switch (new Scanner(new java.io.File("/dev/stdin")).nextInt()) {
      case 0: Thread t = new Thread(() -> System.out.printf("%d%n", "表ソ能".length())); t.start(); t.join(); return;
      case 1: System.out.println(-1); return;
      case 2: for (long i = 0; i < 30000000000L; i++) sink = i; break;
      case 3: Thread.sleep(60000); break;
      case 4: for (int i = 0; i < 512; i++) kept[i] = new byte[1 << 20]; break;
      case 5: sink = new long[2000000000].length; break;
      case 6: throw new IllegalStateException();
      case 7: for (int i = 0; i < 30000; i++) System.out.println("x".repeat(1000)); break;
      case 8: sink = Helper.depth(1000000); break;
      case 9: sink = Helper.depth(100000000); break;
      case 10: kept[0] = new byte[110 << 20]; for (int i = 0; i < 8000; i++) kept[1] = new byte[1 << 16]; break;
    }
    System.out.println(3);
  }
}`,
  },
  kotlin: {
    needs: ['kotlinc'],
    broken: 'fun main() {\n  val x: Int = "" }',
    where: 'Main.kt:2',
    source: `package contest
@Volatile var sink = 0L
val kept = arrayOfNulls<ByteArray>(1024)
fun depth(n: Long): Long = if (n == 0L) 0 else depth(n - 1) + 1
fun main() {
  when (readLine()!!.trim().toInt()) {
    0 -> return println("表ソ能".length)
    1 -> return println(-1)
    2 -> for (i in 0..30000000000L) sink = i
    3 -> Thread.sleep(60000)
    4 -> for (i in 0..511) kept[i] = ByteArray(1 shl 20)
    5 -> sink = LongArray(2000000000).size.toLong()
    6 -> error("no")
    7 -> repeat(30000) { println("x".repeat(1000)) }
    8 -> sink = depth(1000000)
    9 -> sink = depth(100000000)
    10 -> { kept[0] = ByteArray(110 shl 20); repeat(8000) { kept[1] = ByteArray(1 shl 16) } }
  }
  println(3)
}`,
  },
  typescript: {
    needs: [],
    broken: 'type A = number\nconst x: = 1',
    where: 'main.ts:2',
    source: `import { Stats, readFileSync } from 'fs'
import { OnlyAType } from 'node:util'
const util = require('util')
enum Size { Mebibyte = 1 << 20 }
namespace Deep { export const depth = (n: number): number => n && depth(n - 1) + 1 }
class Holder<T> { constructor(public readonly kept: T[], unused?: OnlyAType | Stats) {} }
const { kept } = new Holder<Uint8Array>([])
let answer = 3
switch (Number(readFileSync(0, 'utf8'))) {
  case 0: answer = util.format('%s', '表ソ能').length; break
  case 1: answer = -1; break
  case 2: for (let i = 0; i < 3e10; i++) {} break
  case 3: setTimeout(() => {}, 60000); break
  case 4: for (let i = 0; i < 512; i++) kept.push(Buffer.alloc(Size.Mebibyte, 1)); break
  case 5: new ArrayBuffer(2 ** 50); break
  case 6: throw new Error('no')
  case 7: for (let i = 0; i < 30000; i++) console.log('x'.repeat(1000)); break
  case 8: Deep.depth(1e6); break
  case 9: Deep.depth(1e8); break
  case 10: kept[0] = Buffer.alloc(90 << 20, 1); for (let i = 0; i < 8000; i++) new Array(8000).fill(i); break
}
console.log(answer)`,
  },
  go: {
    needs: ['go'],
    broken: 'package main\nfunc main() { x := }',
    where: 'main.go:2',
    source: `package main
import ("bytes"; "fmt"; "strings"; "time")
var kept [1024][]byte
var sink int
func depth(n int) int { if n == 0 { return 0 }; return depth(n-1) + 1 }
func main() {
  var mode int
  fmt.Scan(&mode)
  switch mode {
  case 0: done := make(chan int); go func() { done <- len([]rune("表ソ能")) }(); fmt.Println(<-done); return
  case 1: fmt.Println(-1); return
  case 2: for i := 0; i < 30000000000; i++ { sink += i }
  case 3: time.Sleep(time.Minute)
  case 4: for i := 0; i < 512; i++ { kept[i] = bytes.Repeat([]byte{1}, 1<<20) }
  case 5: kept[0] = make([]byte, 1<<48)
  case 6: panic("no")
  case 7: for i := 0; i < 30000; i++ { fmt.Println(strings.Repeat("x", 1000)) }
  case 8: sink = depth(1000000)
  case 9: sink = depth(100000000)
  case 10: kept[0] = bytes.Repeat([]byte{1}, 100<<20); for i := 0; i < 8000; i++ { kept[1] = bytes.Repeat([]byte{1}, 1<<16) }
  }
  fmt.Println(3)
}`,
  },
  rust: {
    needs: ['rustc'],
    broken: 'fn main() {\n  let x: i32 = ""; }',
    where: 'main.rs:2',
    source: `use std::{collections::HashSet, thread, time::Duration};
fn keep<T: Copy>(value: &T) -> T { unsafe { std::ptr::read_volatile(value) } }
fn depth(n: u64) -> u64 { if n == 0 { 0 } else { let below = depth(n - 1); keep(&below) + 1 } }
fn filled(bytes: usize) -> Vec<u8> { let block = vec![1u8; bytes]; keep(&block.as_ptr()); keep(&block[keep(&0)]); block }
fn main() {
  let mut line = String::new();
  std::io::stdin().read_line(&mut line).unwrap();
  match line.trim().parse().unwrap() {
    0 => return thread::spawn(|| println!("{}", "表ソ能".chars().collect::<HashSet<_>>().len())).join().unwrap(),
    1 => return println!("-1"),
    2 => for i in 0..30000000000u64 { keep(&i); },
    3 => thread::sleep(Duration::from_secs(60)),
    4 => { keep(&(0..512).map(|_| filled(1 << 20)).collect::<Vec<_>>().len()); }
    5 => { filled(1 << 55); }
    6 => panic!("no"),
    7 => for _ in 0..30000 { println!("{}", "x".repeat(1000)) },
    8 => { depth(1000000); }
    9 => { depth(100000000); }
    _ => { let _kept = filled(110 << 20); for _ in 0..8000 { filled(1 << 16); } }
  }
  println!("3");
}`,
  },
  pascal: {
    needs: ['fpc'],
    broken: 'begin\n  x := 1\nend.',
    where: 'main.pas(2',
    source: `program AnyName;
uses Math, SysUtils;
var mode, i, j: longint; sink: int64; p: pointer;
function depth(n: longint): longint; begin if n = 0 then depth := 0 else depth := depth(n - 1) + 1 end;
procedure fill(bytes: longint); begin GetMem(p, bytes); FillChar(p^, bytes, 1) end;
begin
  readln(mode);
  case mode of
    0: begin writeln(Max(0, Length('表ソ能') div 3)); halt end;
    1: begin writeln(-1); halt end;
    2: for i := 1 to 30000 do for j := 1 to 1000000 do sink += j;
    3: Sleep(60000);
    4: for i := 1 to 512 do fill(1 shl 20);
    5: GetMem(p, int64(1) shl 55);
    6: sink := 1 div (mode - 6);
    7: for i := 1 to 30000 do writeln(StringOfChar('x', 1000));
    8: sink := depth(1000000);
    9: sink := depth(100000000);
    10: begin fill(110 shl 20); for i := 1 to 8000 do begin fill(1 shl 16); FreeMem(p) end end;
  end;
  writeln(3)
end.`,
  },
}

export const BEHAVIOURS = [
  { name: 'right', verdict: 'AC' },
  { name: 'wrong', verdict: 'WA' },
  { name: 'spinning', verdict: 'TLE', limits: { timeLimitMs: 100 } },
  { name: 'sleeping', verdict: 'TLE', limits: { timeLimitMs: 100 } },
  { name: 'hungry', verdict: 'MLE', limits: { memoryLimitKb: 32 * 1024 } },
  { name: 'asking for more than any machine has', verdict: 'MLE' },
  { name: 'crashing', verdict: 'RE' },
  { name: 'flooding', verdict: 'OLE', limits: { outputLimitKb: 64 } },
  { name: 'a million calls deep', verdict: 'AC' },
  { name: 'too deep for its memory', verdict: 'MLE', limits: { memoryLimitKb: 32 * 1024 } },
  { name: 'nearly full while making garbage', verdict: 'AC', limits: { memoryLimitKb: 128 * 1024 } },
]
