//! Where feedback was read from, in words for a paper's methods.

/// From the names of the columns of right-or-wrong feedback, of the category, of accuracy, and of whether feedback was
/// shown.
pub(super) fn feedback_source([told, category, correct, shown]: [Option<&str>; 4]) -> String {
    let source = match (told, category, correct) {
        (Some(told), ..) => format!("the right-or-wrong feedback in column {told}"),
        (None, Some(category), _) => format!("the category in column {category}"),
        (None, None, Some(correct)) => format!("the category that the response and column {correct} imply"),
        _ => "no column".into(),
    };
    source + &shown.map(|shown| format!(", where column {shown} marks it as given")).unwrap_or_default()
}
