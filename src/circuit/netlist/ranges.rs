//! Lists of net names with ranges: `DF0..3,HOVER`, `oam_d0..7_n`.

use std::collections::BTreeMap;

const WIDEST_RANGE: u32 = 64;
const LONGEST_LIST: usize = 1024;

pub fn expand_names(list: &str) -> Result<Vec<String>, String> {
    let mut names: Vec<String> = vec![];
    for item in list.split(',').map(str::trim) {
        match item.split_once("..") {
            None if item.is_empty() => return Err(format!("“{list}” has an empty name")),
            None => names.push(item.into()),
            Some((start, end)) => {
                let prefix = start.trim_end_matches(|c: char| c.is_ascii_digit());
                let suffix = end.trim_start_matches(|c: char| c.is_ascii_digit());
                let bounds = (start[prefix.len()..].parse::<u32>(), end[..end.len() - suffix.len()].parse::<u32>());
                let (Ok(first), Ok(last)) = bounds else {
                    return Err(format!("“{item}” is not a range such as DF0..7"));
                };
                if first.abs_diff(last) >= WIDEST_RANGE {
                    return Err(format!("“{item}” is wider than {WIDEST_RANGE} bits"));
                }
                let number = |step: u32| if first <= last { first + step } else { first - step };
                names.extend((0..=first.abs_diff(last)).map(|step| format!("{prefix}{}{suffix}", number(step))));
            }
        }
        if names.len() > LONGEST_LIST {
            return Err(format!("the list that holds “{item}” has more than {LONGEST_LIST} names"));
        }
    }
    Ok(names)
}

/// A table with a list on each side, name by name.
pub fn pair_names(table: &BTreeMap<String, String>) -> Result<Vec<(String, String)>, String> {
    let mut pairs: Vec<(String, String)> = vec![];
    for (left, right) in table {
        let (lefts, rights) = (expand_names(left)?, expand_names(right)?);
        if lefts.len() != rights.len() {
            return Err(format!("“{left}” names {}, but “{right}” names {}", lefts.len(), rights.len()));
        }
        pairs.extend(lefts.into_iter().zip(rights));
    }
    Ok(pairs)
}
