//! The words for a start, a goal and the four directions, in each language that is read.
//!
//! Single letters are English only, since `D` is *derecha* to some and *down* to others.

use std::ops::Range;
use std::sync::LazyLock;

use tilebase::Direction;

/// Arrows that lead from one board to the next. One that is part of another comes after it.
pub(crate) const ARROWS: [&str; 9] = ["-->", "==>", "->", "=>", "→", "⇒", "⟶", "➡", "➔"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sense {
    Start,
    Goal,
    /// A goal only in `final state`, or alone: `CS101 final` names none.
    Last,
    /// What a start or a goal is called.
    Noun,
    /// It may stand in a label or before a direction, and changes nothing.
    Filler,
    Way(Direction),
}

/// The senses of the lists of a language.
const SENSES: [Sense; 9] = [
    Sense::Start,
    Sense::Goal,
    Sense::Last,
    Sense::Noun,
    Sense::Filler,
    Sense::Way(Direction::Up),
    Sense::Way(Direction::Down),
    Sense::Way(Direction::Left),
    Sense::Way(Direction::Right),
];

/// Words are in lower case. A word may be in several languages, but has the same sense in all.
const LANGUAGES: [[&str; 9]; 13] = [
    // English
    [
        "start starting initial init begin beginning source current scrambled shuffled input",
        "goal target destination",
        "final end ending desired solved",
        "state board grid config configuration position positions layout arrangement matrix \
         pattern tiles node puzzle",
        "the our my your this of for each tile is was will be as follows below shown given here \
         enter to reach list array str string tuple",
        "up north",
        "down south",
        "left west",
        "right east",
    ],
    // Spanish
    [
        "inicial inicio origen partida",
        "objetivo destino",
        "final meta deseado",
        "estado tablero configuración configuracion posición posicion matriz nodo",
        "el la de del a hacia mover luego",
        "arriba",
        "abajo",
        "izquierda",
        "derecha",
    ],
    // Portuguese
    [
        "inicial início origem",
        "objetivo objectivo alvo",
        "final meta desejado",
        "estado tabuleiro configuração configuracao posição",
        "para à do mover depois",
        "cima acima",
        "baixo abaixo",
        "esquerda",
        "direita",
    ],
    // French
    [
        "initial initiale départ depart début",
        "objectif cible",
        "final finale but arrivée",
        "état etat grille plateau taquin",
        "le la de en à vers puis atteindre",
        "haut",
        "bas",
        "gauche",
        "droite",
    ],
    // German
    [
        "start anfang ausgang",
        "ziel",
        "end ende soll",
        "zustand stellung konfiguration anordnung brett feld",
        "der die das nach dann",
        "oben hoch rauf",
        "unten runter",
        "links",
        "rechts",
    ],
    // Italian
    [
        "iniziale inizio partenza",
        "obiettivo traguardo",
        "finale",
        "stato configurazione griglia posizione",
        "lo di in a poi",
        "su sopra alto",
        "giù giu sotto basso",
        "sinistra",
        "destra",
    ],
    // Russian
    [
        "старт начало начальное начальная начальный исходное исходная исходный стартовое стартовая",
        "цель целевое целевая целевой",
        "конец конечное конечная конечный финальное финальная",
        "состояние позиция положение поле конфигурация расстановка доска",
        "затем",
        "вверх верх наверх",
        "вниз низ",
        "влево налево лево",
        "вправо направо право",
    ],
    // Turkish
    [
        "başlangıç başlangiç baslangic",
        "hedef amaç",
        "son bitiş",
        "durum durumu tahta",
        "sonra",
        "yukarı yukari yukarıya",
        "aşağı aşaği asagi aşağıya",
        "sol sola",
        "sağ sag sağa",
    ],
    // Indonesian
    [
        "awal",
        "tujuan sasaran",
        "akhir",
        "keadaan kondisi papan posisi status",
        "ke geser lalu",
        "atas",
        "bawah",
        "kiri",
        "kanan",
    ],
    // Vietnamese
    [
        "đầu phát",
        "đích tiêu",
        "cuối thúc",
        "trạng thái bảng",
        "ban bắt khởi xuất mục kết cùng sang qua",
        "lên trên",
        "xuống dưới",
        "trái",
        "phải",
    ],
    // Chinese
    [
        "初始 起始 开始 開始 初态 起点",
        "目标 目標",
        "最终 最終 终止 结束 結束 终态 终点",
        "状态 狀態 局面 棋盘 棋盤 布局 矩阵 节点",
        "",
        "上 向上 往上 上移",
        "下 向下 往下 下移",
        "左 向左 往左 左移",
        "右 向右 往右 右移",
    ],
    // Japanese
    [
        "初期 開始 スタート",
        "目標 目的 ゴール",
        "最終 終了 完成",
        "状態 盤面 配置",
        "",
        "上 上へ うえ",
        "下 下へ した",
        "左 左へ ひだり",
        "右 右へ みぎ",
    ],
    // Korean
    [
        "초기 시작",
        "목표",
        "최종",
        "상태 보드 배치",
        "",
        "위 위로 위쪽 상",
        "아래 아래로 아래쪽 하",
        "왼쪽 왼쪽으로 좌",
        "오른쪽 오른쪽으로 우",
    ],
];

/// No word is longer, even when it is two run together.
const LONGEST: usize = 40;
/// The most characters of a word in a script without spaces.
const LONGEST_UNSPACED: usize = 5;

/// The sense of a word in lower case.
pub(crate) fn sense(word: &str) -> Option<Sense> {
    static SORTED: LazyLock<Vec<(&str, Sense)>> = LazyLock::new(|| {
        let mut words = Vec::from_iter(all_words());
        words.sort_unstable_by_key(|entry| entry.0);
        words
    });
    let at = SORTED.binary_search_by_key(&word, |entry| entry.0).ok()?;
    Some(SORTED[at].1)
}

fn all_words() -> impl Iterator<Item = (&'static str, Sense)> {
    let lists = LANGUAGES.iter().flat_map(|lists| lists.iter().zip(SENSES));
    lists.flat_map(|(list, sense)| list.split_whitespace().map(move |word| (word, sense)))
}

/// A word in lower case. The Turkish `İ` becomes `i`.
pub(crate) fn lower(word: &str) -> String {
    match word.is_ascii() {
        true => word.to_ascii_lowercase(),
        false => word.replace('İ', "i").to_lowercase(),
    }
}

/// Whether `c` is of a script that puts no spaces between words, or joins endings to them.
pub(crate) fn is_unspaced(c: char) -> bool {
    c >= '\u{2E80}' && c.is_alphabetic()
}

/// The words within a run of letters, each with its place and its sense: `goalstate`,
/// `Anfangszustand` and `目标状态` are two each.
pub(crate) fn parts(run: &str) -> Vec<(Range<usize>, Option<Sense>)> {
    if run.starts_with(is_unspaced) {
        return unspaced_parts(run);
    }
    let of = |part: &str| (part.len() <= LONGEST).then(|| sense(&lower(part)))?;
    let whole = of(run);
    let is_side = |sense| matches!(sense, Some(Sense::Start | Sense::Goal | Sense::Last));
    let halves = |(at, _)| {
        let (first, second) = run.split_at(at);
        let first = of(first).or_else(|| of(first.strip_suffix('s')?))?;
        let (first, second) = (Some(first), of(second));
        let is_compound = (is_side(first) && second == Some(Sense::Noun))
            || (first == Some(Sense::Noun) && is_side(second));
        is_compound.then(|| vec![(0..at, first), (at..run.len(), second)])
    };
    let may_be_two = whole.is_none() && (7..=LONGEST).contains(&run.len());
    let compound = may_be_two.then(|| run.char_indices().skip(3).find_map(halves));
    compound.flatten().unwrap_or(vec![(0..run.len(), whole)])
}

/// The longest word of a label at each place. Any other character is a filler.
fn unspaced_parts(run: &str) -> Vec<(Range<usize>, Option<Sense>)> {
    let (mut parts, mut at) = (Vec::new(), 0);
    while let Some(first) = run[at..].chars().next() {
        let starts = run[at..].char_indices().take(LONGEST_UNSPACED);
        let ends = starts.map(|(start, c)| at + start + c.len_utf8());
        let known = ends.filter_map(|end| Some((end, sense(&run[at..end])?)));
        let known = known.filter(|word| !matches!(word.1, Sense::Way(_)));
        let (end, sense) = known
            .last()
            .unwrap_or((at + first.len_utf8(), Sense::Filler));
        parts.push((at..end, Some(sense)));
        at = end;
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_has_two_senses() {
        for (word, listed) in all_words() {
            assert_eq!(sense(word), Some(listed), "{word}");
        }
    }
}
