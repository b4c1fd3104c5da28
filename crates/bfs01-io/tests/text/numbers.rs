use bfs01_io::number::{cost, integer, real, unsigned};

#[test]
fn whole_numbers_in_every_spelling() {
    let spellings = [
        (0, vec!["0", "-0", "0.0", "0,000", "0e99", "-0.0e-5"]),
        (1, vec!["1", "+1", " 1 ", "1.", "1.0", "1,0", "1.000", ".1e1", "100e-2", "01"]),
        (
            1000,
            vec!["1e3", "1E+03", "1,0e3", "1,000.0", "1.000,00", "1 000", "1\u{a0}000", "1'000"],
        ),
        (1_234_567, vec!["1,234,567", "1.234.567", "1.234567e6"]),
        (u32::MAX, vec!["4294967295", "4.294967295e9"]),
    ];
    for (value, texts) in spellings {
        for text in texts {
            assert_eq!(cost(text).unwrap(), value, "{text}");
        }
    }
}

#[test]
fn what_is_no_cost_says_why() {
    let faults = [
        ("whole", vec!["1e-9", "0.5", "0,5", "1.0000000000000000000001", "1e-999999999999"]),
        ("negative", vec!["-1", "-1e3", "-1e99"]),
        ("largest cost", vec!["4294967296", "1e10", "1e99999999999999999999"]),
        ("not a number", vec!["nan", "inf", "x", "1x", "1e", "1,2,3", "1 2", "--1", "0x10", "."]),
        ("ambiguous", vec!["1,000", "12,345"]),
        ("missing", vec!["", " "]),
    ];
    for (cause, texts) in faults {
        for text in texts {
            let error = cost(text).unwrap_err();
            assert!(error.cause().contains(cause), "{text}: {error}");
        }
    }
}

#[test]
fn large_numbers_are_exact() {
    assert_eq!(unsigned("18446744073709551615.0").unwrap(), u64::MAX);
    assert_eq!(integer("-9007199254740993.0").unwrap(), -9_007_199_254_740_993);
    assert!(unsigned("18446744073709551616").is_err());
    assert!(integer("9223372036854775808").is_err());
}

#[test]
fn fractions_take_either_mark() {
    assert_eq!(real("2,5").unwrap(), 2.5);
    assert_eq!(real("-1.234,5").unwrap(), -1234.5);
    assert!(real("NaN").unwrap().is_nan());
}
