use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use crate::support::*;

#[test]
fn a_lone_western_name_is_windows_1252() {
    for name in ["Liège", "Kasaï", "São Paulo", "Ærø", "Þórshöfn", "Ñuble", "€", "é"] {
        let network = read(WINDOWS_1252.encode(&format!("a,{name}")).0);
        assert_eq!(edges(&network), format!("a>{name}:1"));
        assert_warns(&network, "decoded as windows-1252");
    }
}

#[test]
fn other_scripts_are_detected() {
    for (encoding, content) in [
        (WINDOWS_1251, "Москва,Тверь\nТверь,Новгород\nНовгород,Санкт-Петербург\n"),
        (SHIFT_JIS, "東京,品川\n品川,新横浜\n新横浜,さいたま新都心\n"),
    ] {
        let network = read(encoding.encode(content).0);
        assert_eq!(edges(&network), edges(&read(content)));
        assert_warns(&network, encoding.name());
    }
}

#[test]
fn marks_in_the_middle_of_joined_files_are_no_part_of_a_name() {
    let joined = "\u{feff}a,b\r\n\u{feff}b,c\r\n";
    let utf16: Vec<u8> = joined.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [joined.into(), joined[3..].into(), utf16] {
        assert_eq!(edges(&read(content)), "a>b:1 b>c:1");
    }
}
