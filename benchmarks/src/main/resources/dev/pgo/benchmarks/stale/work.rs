// Usage: work SEED MIX. It makes up expressions, compiles them and runs them on a stack machine.
// The benchmark makes two versions: lines that end in "// old" are only in the first, and those with "// new" only in the second.
use std::collections::BTreeMap;

struct Random(u64);
impl Random {
    fn below(&mut self, n: u64) -> u64 {
        self.0 = (self.0 * 1103515245 + 12345) % 2147483648;
        self.0 / 65536 % n
    }
}

#[derive(Clone, Copy)]
enum Op { Push(i64), Load(usize), Add, Sub, Mul, Div, Less, Max,
    Rem, // new
}

fn write(text: &mut String, random: &mut Random, depth: u32, mix: u64) {
    if depth == 0 || random.below(10) == 0 {
        if random.below(10) < if mix == 1 { 7 } else { 2 } {
            text.push((b'a' + random.below(8) as u8) as char);
        } else {
            text.push_str(&random.below(if mix == 1 { 9 } else { 30000 }).to_string());
        }
        return;
    }
    let menu: &[u8] = if mix == 1 { b"++++--*<" } else { b"***//^^+" };
    text.push('(');
    write(text, random, depth - 1, mix);
    text.push(menu[random.below(8) as usize] as char);
    write(text, random, depth - 1, mix);
    text.push(')');
}

#[inline(never)] // new
fn number(bytes: &[u8], at: &mut usize) -> i64 { // new
    let mut value = 0; // new
    while *at < bytes.len() && bytes[*at].is_ascii_digit() { // new
        value = value * 10 + (bytes[*at] - b'0') as i64; // new
        *at += 1; // new
    } // new
    value // new
} // new

#[inline(never)]
fn compile(text: &str) -> Vec<Op> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let (mut code, mut pending) = (Vec::new(), Vec::new());
    while at < bytes.len() {
        let c = bytes[at];
        if c == b' ' { at += 1; continue; } // new
        if c.is_ascii_digit() {
            let mut value = 0; // old
            while at < bytes.len() && bytes[at].is_ascii_digit() { // old
                value = value * 10 + (bytes[at] - b'0') as i64; // old
                at += 1; // old
            } // old
            let value = number(bytes, &mut at); // new
            code.push(Op::Push(value));
            continue;
        }
        match c {
            b'(' => {}
            b')' => code.push(pending.pop().expect("an operator")),
            b'+' => pending.push(Op::Add),
            b'-' => pending.push(Op::Sub),
            b'*' => pending.push(Op::Mul),
            b'/' => pending.push(Op::Div),
            b'%' => pending.push(Op::Rem), // new
            b'<' => pending.push(Op::Less),
            b'^' => pending.push(Op::Max),
            _ => code.push(Op::Load((c - b'a') as usize)),
        }
        at += 1;
    }
    code
}

fn apply(stack: &mut Vec<i64>, operation: impl Fn(i64, i64) -> i64) {
    let right = stack.pop().expect("an operand");
    let left = stack.last_mut().expect("an operand");
    *left = operation(*left, right);
}

#[inline(never)]
fn run(code: &[Op], variables: &[i64], stack: &mut Vec<i64>) -> i64 {
    for op in code {
        if stack.len() > 10_000 { panic!("the stack is full"); } // new
        match *op {
            Op::Push(value) => stack.push(value),
            Op::Load(slot) => stack.push(variables[slot]),
            Op::Add => apply(stack, i64::wrapping_add),
            Op::Sub => apply(stack, i64::wrapping_sub),
            Op::Mul => apply(stack, i64::wrapping_mul),
            Op::Div => apply(stack, |a, b| if b == 0 { 0 } else { a.wrapping_div(b) }),
            Op::Rem => apply(stack, |a, b| if b == 0 { 0 } else { a.wrapping_rem(b) }), // new
            Op::Less => apply(stack, |a, b| (a < b) as i64),
            Op::Max => apply(stack, i64::max),
        }
    }
    stack.pop().expect("a result")
}

#[inline(never)]
fn median<T: Ord + Copy>(values: &mut [T]) -> T {
    if values.len() == 1 { return values[0]; } // new
    for i in 1..values.len() {
        let mut j = i;
        while j > 0 && values[j - 1] > values[j] {
            values.swap(j - 1, j);
            j -= 1;
        }
    }
    values[values.len() / 2]
}

#[inline(never)]
fn tally(seen: &mut BTreeMap<i64, u32>, results: &[i64]) { // old
fn count_results(seen: &mut BTreeMap<i64, u32>, results: &[i64]) { // new
    for result in results.iter().filter(|result| **result % 4 == 0) {
        *seen.entry(result % 500).or_insert(0) += 1;
    }
}

fn main() {
    let numbers: Vec<u64> = std::env::args().skip(1).map(|word| word.parse().unwrap()).collect();
    let (mut random, mix) = (Random(numbers[0]), numbers[1]);
    let (mut seen, mut stack, mut total) = (BTreeMap::new(), Vec::new(), 0i64);
    for _ in 0..2000 {
        let mut text = String::new();
        write(&mut text, &mut random, 6, mix);
        let code = compile(&text);
        let mut results: Vec<i64> = (0..30).map(|n| run(&code, &[n, 1, n * 3, 7, n % 5, 0, -n, 2], &mut stack)).collect();
        tally(&mut seen, &results); // old
        count_results(&mut seen, &results); // new
        let mut bytes: Vec<u8> = text.bytes().take(6).collect();
        total = total.wrapping_add(median(&mut results)).wrapping_add(median(&mut bytes) as i64);
    }
    println!("{} {}", total, seen.len());
}
